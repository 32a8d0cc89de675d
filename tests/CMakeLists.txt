find_package(doctest CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(SDL2 CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(scanlight_tests ${sources})
scanlight_options(scanlight_tests)
target_compile_options(scanlight_tests PRIVATE $<$<CONFIG:Release>:-O1>) # they compile much faster
target_include_directories(scanlight_tests PRIVATE . ../engine)
target_compile_definitions(scanlight_tests PRIVATE SCANLIGHT_TARGET=plain SDL_MAIN_HANDLED
                           SCANLIGHT_BIN_DIR="$<TARGET_FILE_DIR:scanlight_command>")
target_link_libraries(scanlight_tests PRIVATE scanlight::scanlight doctest::doctest
                                              nlohmann_json::nlohmann_json SDL2::SDL2)
add_dependencies(scanlight_tests scanlight_command)

# One test for each folder. Those that drive a window get an X server of their own.
foreach(folder IN ITEMS pipeline tiled geometry scene io window command)
  add_test(NAME ${folder}
           COMMAND scanlight_tests --source-file=*/tests/${folder}/* --test-suite-exclude=desktop)
  set_tests_properties(${folder} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
add_test(NAME desktop COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x800x24 -noreset"
                              $<TARGET_FILE:scanlight_tests> --test-suite=desktop)
