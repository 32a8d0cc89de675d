find_package(glm CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(doctest CONFIG REQUIRED)

if(EMSCRIPTEN)
  set(CMAKE_EXECUTABLE_SUFFIX .cjs) # package.json makes a .js file an ES module
endif()

function(test_options target)
  scanlight_options(${target})
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>) # they compile much faster
  endif()
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/engine)
  target_compile_definitions(${target} PRIVATE SCANLIGHT_TARGET=plain)
  target_link_libraries(${target} PRIVATE scanlight::scanlight hwy::hwy)
  if(EMSCRIPTEN) # they run in Node
    target_link_options(${target} PRIVATE -O1 -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB)
  endif()
endfunction()

add_library(random_scenes STATIC support/both_drivers.cpp support/random_scene.cpp)
test_options(random_scenes)

add_executable(scanlight_tests support/main.cpp support/pictures.cpp)
test_options(scanlight_tests)
scanlight_precompile_headers(scanlight_tests <fstream> <random>)
target_link_libraries(scanlight_tests PRIVATE random_scenes doctest::doctest)
scanlight_windows_manifest(scanlight_tests)
if(EMSCRIPTEN)
  target_link_options(scanlight_tests PRIVATE -pthread -Wno-pthreads-mem-growth -sPROXY_TO_PTHREAD
                                              -sDEFAULT_PTHREAD_STACK_SIZE=1MB)
endif()

# A test for each folder whose subject is being built.
function(add_test_folders)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    target_sources(scanlight_tests PRIVATE ${sources})
    add_test(NAME ${folder}
             COMMAND scanlight_tests --source-file=*/tests/${folder}/* --test-suite-exclude=desktop,wine)
    set_tests_properties(${folder} PROPERTIES TIMEOUT 600 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
  endforeach()
endfunction()

set(SCANLIGHT_CORE_TESTS "pipeline;effects;stepwise;tiled;geometry;scene;oracle;lanes"
    CACHE STRING "The core's test folders")
add_test_folders(${SCANLIGHT_CORE_TESTS})
if(NOT CMAKE_CROSSCOMPILING)
  include(glm_macros.cmake)
endif()

if("lanes" IN_LIST SCANLIGHT_CORE_TESTS)
  target_sources(scanlight_tests PRIVATE lanes/targets.cpp lanes/per_target.cpp)
  foreach(cpu IN LISTS SCANLIGHT_CPU_TARGETS)
    string(TOUPPER ${cpu} name)
    add_library(lanes_${cpu} OBJECT lanes/per_target.cpp)
    scanlight_wide_sources(lanes_${cpu} ${cpu})
    target_include_directories(lanes_${cpu} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_sources(scanlight_tests PRIVATE $<TARGET_OBJECTS:lanes_${cpu}>)
    set_property(SOURCE lanes/targets.cpp APPEND PROPERTY COMPILE_DEFINITIONS SCANLIGHT_HAS_${name})
  endforeach()
endif()

if(SCANLIGHT_IO)
  find_package(nlohmann_json CONFIG REQUIRED)
  find_file(TEST_FONT DejaVuSans.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS /usr/share/fonts
            PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)
  target_compile_definitions(scanlight_tests PRIVATE SCANLIGHT_TEST_FONT="${TEST_FONT}")
  target_link_libraries(scanlight_tests PRIVATE nlohmann_json::nlohmann_json)
  if(EMSCRIPTEN)
    target_link_options(scanlight_tests PRIVATE --embed-file=${TEST_FONT}@${TEST_FONT})
  endif()
  add_test_folders(io)
endif()

if(TARGET scanlight_game)
  target_link_libraries(scanlight_tests PRIVATE scanlight_game scanlight_settings)
  add_test_folders(game settings)
endif()

# Node has no page to open a window in: see browser/ instead.
if(SCANLIGHT_WINDOW AND NOT EMSCRIPTEN)
  find_package(SDL2 CONFIG REQUIRED)
  target_compile_definitions(scanlight_tests PRIVATE SDL_MAIN_HANDLED)
  target_link_libraries(scanlight_tests PRIVATE SDL2::SDL2)
  add_test_folders(window)
endif()

# These drive the programs from a POSIX shell. The suite `wine` drives those for Windows from there.
if(TARGET scanlight_command AND NOT WIN32)
  target_compile_definitions(scanlight_tests PRIVATE SCANLIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                             SCANLIGHT_BIN_DIR="$<TARGET_FILE_DIR:scanlight_command>")
  include(debuggable.cmake)
  include(docs.cmake)
  add_dependencies(scanlight_tests scanlight_command scanlight_debuggable lessons ember_run)
  add_test_folders(command)
  # Those that drive a window get an X server of their own.
  add_test(NAME desktop COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x800x24 -noreset"
                                $<TARGET_FILE:scanlight_tests> --test-suite=desktop)
  add_subdirectory(fuzz)
endif()

scanlight_compile_by_folder(scanlight_tests)

add_executable(scanlight_fingerprint portability/fingerprint.cpp)
test_options(scanlight_fingerprint)
target_link_libraries(scanlight_fingerprint PRIVATE random_scenes)
