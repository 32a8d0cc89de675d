# arm64 macOS, by Zig's Clang. It has Apple's C library but not the frameworks, so it can show only
# that the code compiles and links. On a Mac, build natively: see docs/platforms.md.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER $ENV{ZIG_TOOLS}/cc)
set(CMAKE_CXX_COMPILER $ENV{ZIG_TOOLS}/c++)
set(CMAKE_AR $ENV{ZIG_TOOLS}/ar)
set(CMAKE_RANLIB $ENV{ZIG_TOOLS}/ranlib)
set(CMAKE_INSTALL_NAME_TOOL true) # nothing here is a shared library
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
include(${CMAKE_CURRENT_LIST_DIR}/only-our-libraries.cmake)
