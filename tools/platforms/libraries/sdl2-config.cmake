# SDL's headers alone, for the check that the code builds for macOS. The linker is told that its
# functions will turn up when the program starts.
if(NOT TARGET SDL2::SDL2)
  add_library(SDL2::SDL2 INTERFACE IMPORTED)
  target_include_directories(SDL2::SDL2 INTERFACE ${CMAKE_CURRENT_LIST_DIR}/../../../include/SDL2)
  target_link_options(SDL2::SDL2 INTERFACE LINKER:-undefined,dynamic_lookup)
endif()
