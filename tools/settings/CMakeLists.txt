# What the command and the viewer share: the settings, and the flags that give them. It needs no window.
find_package(FastFloat CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_path(MINIZIP_INCLUDE_DIR minizip/unzip.h REQUIRED)
find_library(MINIZIP_LIBRARY minizip REQUIRED)

add_library(scanlight_settings STATIC
  address.cpp arguments.cpp command_line.cpp flag_values.cpp flags.cpp loading.cpp model_choice.cpp options.cpp
  settings.cpp showcase.cpp side_by_side.cpp zipped_model.cpp)
scanlight_options(scanlight_settings)
scanlight_compile_by_folder(scanlight_settings)
# Apart, so that a program that loads nothing itself is not linked with Assimp.
set_source_files_properties(loading.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(scanlight_settings PUBLIC .. ${PROJECT_SOURCE_DIR}/engine) # for io's helpers
target_include_directories(scanlight_settings SYSTEM PRIVATE ${MINIZIP_INCLUDE_DIR})
target_link_libraries(scanlight_settings PUBLIC scanlight::core scanlight::io
                      PRIVATE FastFloat::fast_float ${MINIZIP_LIBRARY} ZLIB::ZLIB)
