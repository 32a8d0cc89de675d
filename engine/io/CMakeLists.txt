find_package(assimp CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
if(NOT TARGET scanlight_deflate::deflate)
  message(FATAL_ERROR "scanlight::io needs libdeflate")
endif()

add_library(scanlight_io STATIC
  child_process.cpp
  draft_images.cpp
  draft_material.cpp
  files.cpp
  image_codecs.cpp
  images.cpp
  import_hierarchy.cpp
  import_material.cpp
  import_mesh.cpp
  import_scene.cpp
  load_model.cpp
  story_json.cpp
  text.cpp
  tidy.cpp
  tidy_gltf.cpp
  tidy_mtl.cpp
  tidy_obj.cpp
  tidy_off.cpp
  tidy_ply.cpp
  tidy_stl.cpp)
add_library(scanlight::io ALIAS scanlight_io)
scanlight_engine_sources(scanlight_io plain)
scanlight_always_optimize(scanlight_io)
target_include_directories(scanlight_io SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(scanlight_io PUBLIC scanlight_core
                      PRIVATE assimp::assimp scanlight_deflate::deflate
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_link_libraries(scanlight_all INTERFACE scanlight_io)
