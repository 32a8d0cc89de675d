find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_library(scanlight_flags STATIC options.cpp)
scanlight_options(scanlight_flags)
target_include_directories(scanlight_flags PUBLIC .)
target_compile_definitions(scanlight_flags PRIVATE SCANLIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(scanlight_flags PUBLIC scanlight_settings PRIVATE CLI11::CLI11)

add_library(scanlight_main OBJECT compare.cpp headless.cpp main.cpp outputs.cpp turntable.cpp)
scanlight_options(scanlight_main)
target_link_libraries(scanlight_main PRIVATE scanlight_flags scanlight_viewer nlohmann_json::nlohmann_json)

add_executable(scanlight_command)
set_target_properties(scanlight_command PROPERTIES OUTPUT_NAME scanlight)
target_link_libraries(scanlight_command PRIVATE scanlight_main)
