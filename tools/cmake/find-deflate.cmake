# Debian 12's libdeflate has no CMake package of its own.
find_path(DEFLATE_INCLUDE_DIR libdeflate.h)
find_library(DEFLATE_LIBRARY NAMES deflate deflatestatic)
if(DEFLATE_INCLUDE_DIR AND DEFLATE_LIBRARY AND NOT TARGET scanlight_deflate::deflate)
  add_library(scanlight_deflate::deflate UNKNOWN IMPORTED)
  set_target_properties(scanlight_deflate::deflate PROPERTIES IMPORTED_LOCATION ${DEFLATE_LIBRARY}
                        INTERFACE_INCLUDE_DIRECTORIES ${DEFLATE_INCLUDE_DIR})
endif()
