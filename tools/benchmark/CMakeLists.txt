add_library(scanlight_scenes STATIC scenes.cpp)
scanlight_options(scanlight_scenes)
target_link_libraries(scanlight_scenes PUBLIC scanlight::io scanlight_game)

add_executable(scanlight_rows rows.cpp)
scanlight_options(scanlight_rows)
target_link_libraries(scanlight_rows PRIVATE scanlight_scenes)
if(EMSCRIPTEN)
  scanlight_web_module(scanlight_rows)
  return()
endif()

find_package(assimp CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_executable(scanlight_bench
  features.cpp heap.cpp main.cpp peer.cpp peer_objects.cpp peer_shaders.cpp scaling.cpp soak.cpp)
scanlight_options(scanlight_bench)
target_include_directories(scanlight_bench PRIVATE ${PROJECT_SOURCE_DIR}/engine) # for its mip levels
add_dependencies(scanlight_bench scanlight_command)
target_compile_definitions(scanlight_bench PRIVATE SCANLIGHT_COMMAND="$<TARGET_FILE:scanlight_command>")
target_include_directories(scanlight_bench SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(scanlight_bench PRIVATE scanlight::scanlight scanlight_scenes assimp::assimp CLI11::CLI11 meshoptimizer::meshoptimizer
                                              OpenGL::OpenGL OpenGL::EGL)
