# Some systems have Dear ImGui as a library. Its own download, like MSYS2's package, is only source.
find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
if(EXISTS ${IMGUI_INCLUDE_DIR}/imgui.cpp)
  file(GLOB imgui_sources ${IMGUI_INCLUDE_DIR}/imgui*.cpp)
  add_library(scanlight_imgui STATIC ${imgui_sources})
  target_compile_features(scanlight_imgui PRIVATE cxx_std_11)
  set(IMGUI_LIBRARY scanlight_imgui)
else()
  find_library(IMGUI_LIBRARY imgui REQUIRED)
  find_library(STB_LIBRARY stb) # Debian's leaves stb out
endif()

add_library(scanlight_viewer STATIC
  viewer/bar.cpp
  viewer/gui.cpp
  viewer/hud.cpp
  viewer/keys.cpp
  viewer/navigation.cpp
  viewer/panel.cpp
  viewer/samples.cpp
  viewer/slow_motion.cpp
  viewer/viewer.cpp)
scanlight_options(scanlight_viewer)
target_include_directories(scanlight_viewer PUBLIC . viewer)
target_include_directories(scanlight_viewer SYSTEM PRIVATE ${IMGUI_INCLUDE_DIR})
target_link_libraries(scanlight_viewer PUBLIC scanlight_settings scanlight::window
                      PRIVATE ${IMGUI_LIBRARY} $<$<BOOL:${STB_LIBRARY}>:${STB_LIBRARY}>)
if(EMSCRIPTEN)
  find_package(nlohmann_json CONFIG REQUIRED)
  target_include_directories(scanlight_viewer PRIVATE viewer/browser)
  target_sources(scanlight_viewer PRIVATE viewer/browser/host.cpp viewer/browser/model_source.cpp)
  target_compile_definitions(scanlight_viewer PRIVATE SCANLIGHT_TARGET=plain)
  target_link_libraries(scanlight_viewer PRIVATE nlohmann_json::nlohmann_json)
else()
  target_include_directories(scanlight_viewer PRIVATE viewer/desktop)
  target_sources(scanlight_viewer PRIVATE
    viewer/desktop/chooser_$<IF:$<PLATFORM_ID:Windows>,windows,imgui>.cpp
    viewer/desktop/file_watch.cpp viewer/desktop/host.cpp viewer/desktop/model_source.cpp)
endif()
scanlight_compile_by_folder(scanlight_viewer)

add_library(scanlight_lesson STATIC lessons/lesson.cpp)
scanlight_options(scanlight_lesson)
target_link_libraries(scanlight_lesson PUBLIC scanlight::scanlight)
file(GLOB lessons CONFIGURE_DEPENDS lessons/[0-9]*.cpp)
add_custom_target(lessons)
foreach(source IN LISTS lessons)
  get_filename_component(name ${source} NAME_WE)
  add_executable(lesson_${name} ${source})
  scanlight_options(lesson_${name})
  target_link_libraries(lesson_${name} PRIVATE scanlight_lesson)
  add_dependencies(lessons lesson_${name})
  if(WIN32)
    scanlight_program(lesson_${name} PACKAGE programs CONSOLE)
  endif()
endforeach()

add_library(scanlight_game STATIC game/arena.cpp game/character.cpp game/picture.cpp game/rules.cpp)
scanlight_options(scanlight_game)
scanlight_compile_by_folder(scanlight_game)
target_include_directories(scanlight_game PUBLIC .)
target_link_libraries(scanlight_game PUBLIC scanlight::core)
add_executable(ember_run game/main.cpp)
scanlight_options(ember_run)
target_link_libraries(ember_run PRIVATE scanlight_game scanlight::window)

if(EMSCRIPTEN)
  include(site/site.cmake)
elseif(WIN32)
  scanlight_program(ember_run PACKAGE programs)
endif()
