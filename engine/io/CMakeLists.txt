find_package(assimp CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
if(NOT TARGET scanlight_deflate::deflate)
  message(FATAL_ERROR "scanlight::io needs libdeflate")
endif()

add_library(scanlight_io STATIC
  image_files.cpp
  load_model.cpp
  story_json.cpp
  containment/child_process.cpp
  draft/images.cpp
  draft/material.cpp
  files/deferred_signals.cpp
  files/file_finder.cpp
  files/read_file.cpp
  files/write_file.cpp
  images/codecs.cpp
  images/netpbm.cpp
  import/fragile_formats.cpp
  import/hierarchy.cpp
  import/import_scene.cpp
  import/material.cpp
  import/mesh.cpp
  text/text.cpp
  tidy/gltf.cpp
  tidy/mtl.cpp
  tidy/obj.cpp
  tidy/off.cpp
  tidy/ply.cpp
  tidy/stl.cpp
  tidy/tidy.cpp)
add_library(scanlight::io ALIAS scanlight_io)
scanlight_engine_sources(scanlight_io plain)
scanlight_always_optimize(scanlight_io)
target_include_directories(scanlight_io SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(scanlight_io PUBLIC scanlight_core
                      PRIVATE assimp::assimp scanlight_deflate::deflate
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_link_libraries(scanlight_all INTERFACE scanlight_io)
