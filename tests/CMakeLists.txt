find_package(glm CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(doctest CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(SDL2 CONFIG REQUIRED)
find_file(TEST_FONT DejaVuSans.ttf REQUIRED PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(scanlight_tests ${sources})
scanlight_options(scanlight_tests)
target_compile_options(scanlight_tests PRIVATE $<$<CONFIG:Release>:-O1>) # they compile much faster
target_include_directories(scanlight_tests PRIVATE . ../engine)
target_compile_definitions(scanlight_tests PRIVATE SCANLIGHT_TARGET=plain SDL_MAIN_HANDLED
                           SCANLIGHT_TEST_FONT="${TEST_FONT}"
                           SCANLIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           SCANLIGHT_BIN_DIR="$<TARGET_FILE_DIR:scanlight_command>")
target_link_libraries(scanlight_tests PRIVATE scanlight::scanlight scanlight_game doctest::doctest
                                              nlohmann_json::nlohmann_json SDL2::SDL2)

# The command with its stepwise driver built as the debug preset builds it, for the test in gdb.
get_target_property(stepwise_sources scanlight_unfused SOURCES)
list(TRANSFORM stepwise_sources PREPEND ../engine/)
foreach(family IN ITEMS fused unfused)
  add_library(debuggable_${family} OBJECT ${stepwise_sources})
  scanlight_engine_sources(debuggable_${family} ${family})
  target_compile_options(debuggable_${family} PRIVATE -O0 -g)
  set_target_properties(debuggable_${family} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endforeach()
target_compile_definitions(debuggable_fused PRIVATE SCANLIGHT_FUSED)
target_sources(debuggable_fused PRIVATE ../engine/stepwise/picking.cpp ../engine/stepwise/replay.cpp)
add_executable(scanlight_debuggable)
target_link_libraries(scanlight_debuggable PRIVATE debuggable_fused debuggable_unfused scanlight_main)

add_dependencies(scanlight_tests scanlight_command scanlight_debuggable lessons ember_run)
include(docs.cmake)

# One test for each folder. Those that drive a window get an X server of their own.
foreach(folder IN ITEMS pipeline stepwise tiled geometry scene io window command game)
  add_test(NAME ${folder}
           COMMAND scanlight_tests --source-file=*/tests/${folder}/* --test-suite-exclude=desktop)
  set_tests_properties(${folder} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
add_test(NAME desktop COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x800x24 -noreset"
                              $<TARGET_FILE:scanlight_tests> --test-suite=desktop)
