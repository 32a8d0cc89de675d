#pragma once

// Small helpers that GLM lacks, or has only among its experimental headers.

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

namespace scanlight {

template <class T>
T sum_of(const glm::vec<3, T>& v) {
  return v.x + v.y + v.z;
}

template <class T>
T largest_of(const glm::vec<3, T>& v) {
  return std::max({v.x, v.y, v.z});
}

inline int longest_axis(const glm::vec3& size) {
  const int axis = size.x > size.y ? 0 : 1;
  return size.z > size[axis] ? 2 : axis;
}

template <glm::length_t N, class T>
bool is_finite(const glm::vec<N, T>& v) {
  for (glm::length_t i = 0; i < N; ++i) {
    if (!std::isfinite(v[i])) return false;
  }
  return true;
}

/// Zero for a vector that has no direction. Double precision copes with any size of float.
inline glm::vec3 unit_or_zero(const glm::dvec3& v) {
  const double length = glm::length(v);
  return length > 0 && std::isfinite(length) ? glm::vec3{v * (1 / length)} : glm::vec3{0};
}

}  // namespace scanlight
