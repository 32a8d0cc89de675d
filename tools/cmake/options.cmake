if(SCANLIGHT_SANITIZE)
  add_compile_options(-fsanitize=${SCANLIGHT_SANITIZE} -fno-sanitize-recover=all -g1 -O1)
  add_compile_definitions(SCANLIGHT_SANITIZED _GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${SCANLIGHT_SANITIZE})
endif()

# The compiler options of the project's own targets. None of them reaches a program that links it.
function(scanlight_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
                                             CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(EMSCRIPTEN)
    # There are no shared libraries to join, and each global would cost an indirection.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /utf-8)
    target_compile_definitions(${target} PRIVATE NOMINMAX)
    return()
  endif()

  # Both drivers must round alike, so only an explicit mul_add may be fused.
  target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
  if(PROJECT_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic)
  else()
    target_compile_options(${target} PRIVATE -w)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict) # false alarms in std::string
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC spills vectors as if Windows aligned the stack for them (its bug 54412).
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # Clang reports what libstdc++ 12's own stable_sort calls.
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
  if(SCANLIGHT_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# For code that must keep its speed in a debug build.
function(scanlight_always_optimize target)
  if(NOT MSVC AND NOT SCANLIGHT_SANITIZE)
    target_compile_options(${target} PRIVATE -O3)
    target_compile_definitions(${target} PRIVATE NDEBUG)
  endif()
endfunction()

# Compiles each folder's sources as one file, so that their headers are read once. Two files of a
# folder then can't use one name for different things. The kernels stay apart, as the compiler
# inlines less in a larger file.
function(scanlight_compile_by_folder target)
  if(NOT SCANLIGHT_BY_FOLDER)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes any file that is included for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "cpp$")
  list(FILTER sources EXCLUDE REGEX "^tiled/|^\\$|support/main")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# For targets of many files, each of which would otherwise parse GLM and the standard library again.
# The project's own headers stay out, so that editing one rebuilds only the files that use it.
function(scanlight_precompile_headers target)
  if(PROJECT_IS_TOP_LEVEL)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <filesystem> <functional> <map> <memory> <optional> <span> <sstream> <string> <vector>
      <glm/glm.hpp> <glm/gtc/matrix_transform.hpp> <glm/gtc/quaternion.hpp> ${ARGN})
  endif()
endfunction()
