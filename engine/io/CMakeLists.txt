find_package(assimp CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(FastFloat CONFIG QUIET)
if(NOT FastFloat_FOUND)
  message(FATAL_ERROR "scanlight::io needs fast_float, which is Debian's libfast-float-dev. "
                      "To do without scanlight::io, set SCANLIGHT_IO to OFF.")
endif()
if(NOT TARGET scanlight_deflate::deflate)
  message(FATAL_ERROR "scanlight::io needs libdeflate")
endif()

if(EMSCRIPTEN)
  set(system browser)
elseif(WIN32)
  set(system windows)
else()
  set(system posix)
endif()

add_library(scanlight_io STATIC
  image_files.cpp
  load_model.cpp
  preparation.cpp
  story_json.cpp
  containment/child_job.cpp
  containment/child_process_${system}.cpp
  draft/images.cpp
  draft/material.cpp
  files/deferred_signals.cpp
  files/file_finder.cpp
  files/paths.cpp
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
scanlight_compile_by_folder(scanlight_io)
# Apart, so that a program that loads no model is not linked with Assimp.
set_source_files_properties(load_model.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(scanlight_io SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(scanlight_io PUBLIC scanlight_core
                      PRIVATE assimp::assimp scanlight_deflate::deflate
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                              $<BUILD_INTERFACE:FastFloat::fast_float>)
target_link_libraries(scanlight_all INTERFACE scanlight_io)
