# Gives scanlight::core; scanlight::io and scanlight::window, if they were built and what they need
# is here; and scanlight::scanlight, for all of those. Name them as COMPONENTS to insist.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(glm CONFIG)
find_dependency(hwy CONFIG)
find_dependency(meshoptimizer CONFIG)
include("${CMAKE_CURRENT_LIST_DIR}/scanlight-core.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/packaging/package.cmake")

find_package(assimp CONFIG QUIET)
include("${CMAKE_CURRENT_LIST_DIR}/find-deflate.cmake")
if(assimp_FOUND AND TARGET scanlight_deflate::deflate)
  include("${CMAKE_CURRENT_LIST_DIR}/scanlight-io.cmake" OPTIONAL)
endif()
find_package(SDL2 CONFIG QUIET)
if(SDL2_FOUND)
  include("${CMAKE_CURRENT_LIST_DIR}/scanlight-window.cmake" OPTIONAL)
endif()

if(NOT TARGET scanlight::scanlight)
  add_library(scanlight::scanlight INTERFACE IMPORTED)
  target_link_libraries(scanlight::scanlight INTERFACE scanlight::core
                        $<TARGET_NAME_IF_EXISTS:scanlight::io> $<TARGET_NAME_IF_EXISTS:scanlight::window>)
endif()

foreach(scanlight_part IN LISTS scanlight_FIND_COMPONENTS)
  if(TARGET scanlight::${scanlight_part})
    set(scanlight_${scanlight_part}_FOUND TRUE)
  elseif(scanlight_FIND_REQUIRED_${scanlight_part})
    set(scanlight_FOUND FALSE)
    set(scanlight_NOT_FOUND_MESSAGE
        "scanlight::${scanlight_part} is not available. io needs Assimp and libdeflate; window needs SDL2.")
  endif()
endforeach()
