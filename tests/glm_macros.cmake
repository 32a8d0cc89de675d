# A program that configures GLM otherwise than the library either works, or is told which macro is at
# fault when it is compiled.
add_executable(glm_macros portability/glm_macros.cpp)
target_link_libraries(glm_macros PRIVATE scanlight::core)
set(harmless INTRINSICS ALIGNED_GENTYPES LEFT_HANDED DEPTH_ZERO_TO_ONE SINGLE_ONLY QUAT_DATA_XYZW)
list(TRANSFORM harmless PREPEND GLM_FORCE_)
target_compile_definitions(glm_macros PRIVATE ${harmless})
add_dependencies(scanlight_tests glm_macros)
add_test(NAME glm_harmless_macros COMMAND glm_macros)

# GLM has aligned types and swizzle operators only with intrinsics, which it finds unasked on x86.
if(MSVC OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  return()
endif()
set(folders $<TARGET_PROPERTY:glm_macros,INCLUDE_DIRECTORIES>)
set(harmful QUAT_DATA_WXYZ DEFAULT_ALIGNED_GENTYPES SIZE_T_LENGTH SWIZZLE)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  list(APPEND harmful CXX98) # GLM asks Clang itself for defaulted functions, so there it is harmless
endif()
foreach(macro IN LISTS harmful)
  add_test(NAME glm_${macro}
           COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only "-I$<JOIN:${folders},;-I>"
                   -DGLM_FORCE_INTRINSICS -DGLM_FORCE_${macro}
                   -x c++ ${PROJECT_SOURCE_DIR}/engine/include/scanlight/rig.hpp
           COMMAND_EXPAND_LISTS)
  set_tests_properties(glm_${macro} PROPERTIES
                       PASS_REGULAR_EXPRESSION "error: [^\n]*Scanlight[^\n]*GLM_FORCE_${macro}")
endforeach()
