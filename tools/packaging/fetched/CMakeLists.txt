# tools/package has a game's FetchContent take this folder for Scanlight, which is built already.
set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
find_package(scanlight REQUIRED)
