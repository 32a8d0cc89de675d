add_library(scanlight_viewer STATIC
  viewer/file_watch.cpp
  viewer/hud.cpp
  viewer/keys.cpp
  viewer/model_source.cpp
  viewer/navigation.cpp
  viewer/slow_motion.cpp
  viewer/viewer.cpp)
scanlight_options(scanlight_viewer)
target_include_directories(scanlight_viewer PUBLIC .)
target_link_libraries(scanlight_viewer PUBLIC scanlight_settings scanlight::window)

find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
find_library(IMGUI_LIBRARY imgui)
if(IMGUI_INCLUDE_DIR AND IMGUI_LIBRARY)
  target_sources(scanlight_viewer PRIVATE viewer/panel.cpp)
  target_compile_definitions(scanlight_viewer PRIVATE SCANLIGHT_HAS_IMGUI)
  target_include_directories(scanlight_viewer SYSTEM PRIVATE ${IMGUI_INCLUDE_DIR})
  target_link_libraries(scanlight_viewer PRIVATE ${IMGUI_LIBRARY})
  find_library(STB_LIBRARY stb) # Debian's Dear ImGui leaves stb out
  if(STB_LIBRARY)
    target_link_libraries(scanlight_viewer PRIVATE ${STB_LIBRARY})
  endif()
endif()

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
endforeach()

add_library(scanlight_game STATIC game/arena.cpp game/character.cpp game/picture.cpp game/rules.cpp)
scanlight_options(scanlight_game)
target_include_directories(scanlight_game PUBLIC .)
target_link_libraries(scanlight_game PUBLIC scanlight::core)
add_executable(ember_run game/main.cpp)
scanlight_options(ember_run)
target_link_libraries(ember_run PRIVATE scanlight_game scanlight::window)
