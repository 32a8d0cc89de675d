find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_library(scanlight_main OBJECT compare.cpp flag_values.cpp headless.cpp main.cpp options.cpp)
scanlight_options(scanlight_main)
target_compile_definitions(scanlight_main PRIVATE SCANLIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(scanlight_main PRIVATE scanlight_viewer CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(scanlight_command)
set_target_properties(scanlight_command PROPERTIES OUTPUT_NAME scanlight)
target_link_libraries(scanlight_command PRIVATE scanlight_main)
