add_library(scanlight_viewer STATIC
  viewer/hud.cpp
  viewer/navigation.cpp
  viewer/settings.cpp
  viewer/showcase.cpp
  viewer/viewer.cpp)
scanlight_options(scanlight_viewer)
target_include_directories(scanlight_viewer PUBLIC .)
target_link_libraries(scanlight_viewer PUBLIC scanlight::scanlight)
