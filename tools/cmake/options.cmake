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

# For targets of many files, each of which would otherwise parse GLM and the standard library again.
# The project's own headers stay out, so that editing one rebuilds only the files that use it.
function(scanlight_precompile_headers target)
  if(PROJECT_IS_TOP_LEVEL)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <filesystem> <functional> <map> <memory> <optional> <span> <sstream> <string> <vector>
      <glm/glm.hpp> <glm/gtc/matrix_transform.hpp> <glm/gtc/quaternion.hpp> ${ARGN})
  endif()
endfunction()
