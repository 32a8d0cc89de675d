# What the command and the viewer share: the settings, and the flags that give them. It needs no window.
add_library(scanlight_settings STATIC
  arguments.cpp command_line.cpp flag_values.cpp flags.cpp options.cpp settings.cpp showcase.cpp)
scanlight_options(scanlight_settings)
target_include_directories(scanlight_settings PUBLIC ..
                           PRIVATE ${PROJECT_SOURCE_DIR}/engine) # for io's helpers for text and paths
target_link_libraries(scanlight_settings PUBLIC scanlight::core scanlight::io)
