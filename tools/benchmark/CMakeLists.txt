find_package(assimp CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_executable(scanlight_bench
  features.cpp heap.cpp main.cpp peer.cpp peer_objects.cpp peer_shaders.cpp scaling.cpp scenes.cpp soak.cpp)
scanlight_options(scanlight_bench)
target_include_directories(scanlight_bench PRIVATE ${PROJECT_SOURCE_DIR}/engine) # for its mip levels
add_dependencies(scanlight_bench scanlight_command)
target_compile_definitions(scanlight_bench PRIVATE SCANLIGHT_COMMAND="$<TARGET_FILE:scanlight_command>")
target_include_directories(scanlight_bench SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(scanlight_bench PRIVATE scanlight::scanlight scanlight_game assimp::assimp CLI11::CLI11 meshoptimizer::meshoptimizer
                                              OpenGL::OpenGL OpenGL::EGL)
