#pragma once

// Three-component vectors and colours whose components are lanes.

#include <glm/glm.hpp>
#include <type_traits>

#include "lanes/lanes.hpp"

SCANLIGHT_BEGIN_TARGET

template <class Float>
struct Vec3 {
  Float x, y, z;
};

/// Red, green and blue are x, y and z.
template <class Float>
using Rgb = Vec3<Float>;

template <class Float>
struct Rgba {
  Rgb<Float> color;
  Float alpha;
};

inline glm::vec3 to_glm(const Vec3<float>& v) { return {v.x, v.y, v.z}; }
inline glm::vec4 to_glm(const Rgba<float>& value) { return {to_glm(value.color), value.alpha}; }

/// The same vector in every lane.
template <class Float>
SCANLIGHT_INLINE Vec3<Float> splat(const glm::vec3& v) {
  return {Float(v.x), Float(v.y), Float(v.z)};
}

template <class Float>
SCANLIGHT_INLINE Rgb<Float> black() {
  return {0.0f, 0.0f, 0.0f};
}

template <class Float>
SCANLIGHT_INLINE Rgb<Float> white() {
  return {1.0f, 1.0f, 1.0f};
}

template <class Float>
SCANLIGHT_INLINE Vec3<Float> operator+(const Vec3<Float>& a, const Vec3<Float>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class Float>
SCANLIGHT_INLINE Vec3<Float> operator-(const Vec3<Float>& a, const Vec3<Float>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class Float>
SCANLIGHT_INLINE Vec3<Float> operator-(const Vec3<Float>& a) {
  return {-a.x, -a.y, -a.z};
}

template <class Float>
SCANLIGHT_INLINE Vec3<Float> operator*(const Vec3<Float>& a, const Vec3<Float>& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}

template <class Float>
SCANLIGHT_INLINE Vec3<Float> operator*(const Vec3<Float>& a,
                                       const std::type_identity_t<Float>& scale) {
  return {a.x * scale, a.y * scale, a.z * scale};
}

template <class Float>
SCANLIGHT_INLINE Vec3<Float> operator*(const std::type_identity_t<Float>& scale,
                                       const Vec3<Float>& a) {
  return a * scale;
}

template <class Float>
SCANLIGHT_INLINE Vec3<Float> mul_add(const Vec3<Float>& a, const Vec3<Float>& b,
                                     const Vec3<Float>& c) {
  return {mul_add(a.x, b.x, c.x), mul_add(a.y, b.y, c.y), mul_add(a.z, b.z, c.z)};
}

template <class Float>
SCANLIGHT_INLINE Vec3<Float> mul_add(const Vec3<Float>& a, const Float& scale,
                                     const Vec3<Float>& c) {
  return mul_add(a, Vec3<Float>{scale, scale, scale}, c);
}

template <class Float>
SCANLIGHT_INLINE Float dot(const Vec3<Float>& a, const Vec3<Float>& b) {
  return mul_add(a.z, b.z, mul_add(a.y, b.y, a.x * b.x));
}

template <class Float>
SCANLIGHT_INLINE Vec3<Float> cross(const Vec3<Float>& a, const Vec3<Float>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Never quite zero, so it is safe to divide by.
template <class Float>
SCANLIGHT_INLINE Float length_squared(const Vec3<Float>& a) {
  return mul_add(a.z, a.z, mul_add(a.y, a.y, mul_add(a.x, a.x, 1e-36f)));
}

template <class Float>
SCANLIGHT_INLINE Float length(const Vec3<Float>& a) {
  return sqrt(length_squared(a));
}

template <class Float>
SCANLIGHT_INLINE Vec3<Float> normalize(const Vec3<Float>& a) {
  return a * (1.0f / length(a));
}

/// From `from` at a share of 0 to `to` at 1.
template <class Float>
SCANLIGHT_INLINE Vec3<Float> mix(const Vec3<Float>& from, const Vec3<Float>& to, Float share) {
  return mul_add(to - from, share, from);
}

template <class Float>
SCANLIGHT_INLINE Vec3<Float> transform_point(const glm::mat4x3& matrix, const Vec3<Float>& point) {
  Vec3<Float> result = splat<Float>(matrix[3]);
  result = mul_add(splat<Float>(matrix[0]), point.x, result);
  result = mul_add(splat<Float>(matrix[1]), point.y, result);
  return mul_add(splat<Float>(matrix[2]), point.z, result);
}

/// Leaves out the matrix's translation.
template <class Float, class Matrix>
SCANLIGHT_INLINE Vec3<Float> transform_vector(const Matrix& matrix, const Vec3<Float>& vector) {
  Vec3<Float> result = splat<Float>(matrix[0]) * vector.x;
  result = mul_add(splat<Float>(matrix[1]), vector.y, result);
  return mul_add(splat<Float>(matrix[2]), vector.z, result);
}

/// The result is unit length.
template <class Float, class Matrix>
SCANLIGHT_INLINE Vec3<Float> transform_direction(const Matrix& matrix,
                                                 const Vec3<Float>& direction) {
  return normalize(transform_vector(matrix, direction));
}

/// Each component clamped to [0, 1].
template <class Float>
SCANLIGHT_INLINE Rgb<Float> saturate(const Rgb<Float>& a) {
  return {clamp(a.x, 0.0f, 1.0f), clamp(a.y, 0.0f, 1.0f), clamp(a.z, 0.0f, 1.0f)};
}

SCANLIGHT_END_TARGET
