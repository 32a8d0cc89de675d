# The libraries whose sources come with no CMake build that can be used as it is.
cmake_minimum_required(VERSION 3.22)
project(libraries C CXX)

# Source files, in SOURCES/folder, as a library. Its headers are installed in `header_folder`.
function(library name folder header_folder)
  list(TRANSFORM ARGN PREPEND ${SOURCES}/${folder}/)
  file(GLOB sources ${ARGN})
  file(GLOB headers ${SOURCES}/${folder}/*.h)
  add_library(${name} STATIC ${sources})
  install(TARGETS ${name})
  install(FILES ${headers} DESTINATION include/${header_folder})
endfunction()

library(z zlib . adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c)
library(minizip zlib/contrib/minizip minizip ioapi.c unzip.c)
target_include_directories(minizip PRIVATE ${SOURCES}/zlib)
library(imgui imgui imgui imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp)

file(GLOB stb ${SOURCES}/libstb/stb_*.h)
install(FILES ${stb} DESTINATION include/stb)
