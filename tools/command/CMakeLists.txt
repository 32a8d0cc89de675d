find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_executable(scanlight_command flag_values.cpp headless.cpp main.cpp options.cpp)
scanlight_options(scanlight_command)
set_target_properties(scanlight_command PROPERTIES OUTPUT_NAME scanlight)
target_compile_definitions(scanlight_command PRIVATE SCANLIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(scanlight_command PRIVATE scanlight_viewer CLI11::CLI11 nlohmann_json::nlohmann_json)
