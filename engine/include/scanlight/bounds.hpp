#pragma once

#include <glm/glm.hpp>
#include <limits>
#include <scanlight/glm_layout.hpp>

namespace scanlight {

/// An axis-aligned box. It starts empty.
struct Bounds {
  glm::vec3 lower{std::numeric_limits<float>::infinity()};
  glm::vec3 upper{-std::numeric_limits<float>::infinity()};

  [[nodiscard]] bool empty() const { return !(lower.x <= upper.x); }
  [[nodiscard]] glm::vec3 center() const { return lower * 0.5f + upper * 0.5f; }
  [[nodiscard]] glm::vec3 half_size() const { return upper * 0.5f - lower * 0.5f; }

  /// One of the eight corners: bits 0, 1 and 2 choose the upper end of X, Y and Z.
  [[nodiscard]] glm::vec3 corner(int index) const {
    return glm::mix(lower, upper, glm::bvec3(index & 1, index & 2, index & 4));
  }

  void include(glm::vec3 point) {
    lower = glm::min(lower, point);
    upper = glm::max(upper, point);
  }

  void include(const Bounds& other) {
    lower = glm::min(lower, other.lower);
    upper = glm::max(upper, other.upper);
  }

  /// A box around this one after an affine transform. Empty if that is not finite.
  [[nodiscard]] Bounds transformed(const glm::mat4& matrix) const;
};

}  // namespace scanlight
