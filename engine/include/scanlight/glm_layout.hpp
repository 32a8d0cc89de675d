#pragma once

// Some of GLM's configuration macros change how its types are laid out, or how they are passed to a
// function. Scanlight is compiled without them, so a program that had one would exchange garbage
// with it. These checks turn that into a compile error.

#include <cstddef>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <type_traits>

static_assert(offsetof(glm::quat, x) == 0,
              "Scanlight stores a glm::quat as x, y, z, w: don't define GLM_FORCE_QUAT_DATA_WXYZ");

static_assert(glm::defaultp == glm::packed_highp,
              "Scanlight's vectors are packed, not padded and aligned: don't define "
              "GLM_FORCE_DEFAULT_ALIGNED_GENTYPES or GLM_FORCE_ALIGNED");

static_assert(std::is_same_v<glm::length_t, int>,
              "Scanlight's vectors are different types from those that count their components in "
              "size_t: don't define GLM_FORCE_SIZE_T_LENGTH");

// The operators are char members of a union, which moves a vector into the integer registers.
static_assert(GLM_CONFIG_SWIZZLE != GLM_SWIZZLE_OPERATOR,
              "Scanlight passes vectors in floating-point registers, which swizzle operators "
              "prevent: don't define GLM_FORCE_SWIZZLE together with GLM_FORCE_INTRINSICS");

static_assert(std::is_trivially_copy_constructible_v<glm::vec3>,
              "Scanlight passes vectors in registers, which a copy constructor prevents: don't "
              "define GLM_FORCE_CTOR_INIT, GLM_FORCE_CXX98, GLM_FORCE_CXX03 or "
              "GLM_FORCE_CXX_UNKNOWN");
