#pragma once

// Reads vertices and triangles out of a prepared mesh, one for each lane.

#include "lanes/vec3.hpp"
#include "prepared/prepared_mesh.hpp"

SCANLIGHT_BEGIN_TARGET

template <class Float>
SCANLIGHT_INLINE Float fetch(const Entry& entry, Attribute attribute) {
  return load<Float>(entry.table.column(entry.block, attribute) + entry.index);
}

template <class Float>
SCANLIGHT_INLINE Vec3<Float> fetch3(const Entry& entry, Attribute first) {
  const float* x = entry.table.column(entry.block, first) + entry.index;
  const std::size_t next = entry.block.count;
  return {load<Float>(x), load<Float>(x + next), load<Float>(x + 2 * next)};
}

/// x, y and z of a packed tangent each take this many bits; the next is set if it is left-handed.
inline constexpr int tangent_bits = 10;
inline constexpr int tangent_scale = (1 << (tangent_bits - 1)) - 1;

template <class Float>
struct Tangent {
  Vec3<Float> direction;
  Float handedness;  ///< 1 or -1.
};

template <class Float>
SCANLIGHT_INLINE Tangent<Float> fetch_tangent(const Entry& entry) {
  const IntOf<Float> bits = bits_of(fetch<Float>(entry, Attribute::tangent));
  constexpr int mask = (1 << tangent_bits) - 1;
  const Vec3<Float> scaled{to_float((bits & mask) - tangent_scale),
                           to_float(((bits >> tangent_bits) & mask) - tangent_scale),
                           to_float(((bits >> (2 * tangent_bits)) & mask) - tangent_scale)};
  return {scaled * Float(1.0f / tangent_scale),
          select((bits >> (3 * tangent_bits)) == 0, Float(1.0f), Float(-1.0f))};
}

template <class Float>
SCANLIGHT_INLINE Float pack_tangent(const Tangent<Float>& tangent) {
  using Int = IntOf<Float>;
  Int bits = select(tangent.handedness < 0.0f, Int(1), Int(0));
  for (const Float component : {tangent.direction.z, tangent.direction.y, tangent.direction.x}) {
    bits = bits << tangent_bits |
           (nearest_int(clamp(component, -1.0f, 1.0f) * to_float(tangent_scale)) + tangent_scale);
  }
  return float_from_bits(bits);
}

/// The vertex at a triangle's corner 0, 1 or 2, numbered within the cluster.
template <class Int>
SCANLIGHT_INLINE Int vertex_at(Int triangle, int corner) {
  return (triangle >> (corner * triangle_word::corner_bits)) & (max_cluster_vertices - 1);
}

/// The triangle's own number within the cluster.
template <class Int>
SCANLIGHT_INLINE Int number_of(Int triangle) {
  return (triangle >> triangle_word::number_shift) & (max_cluster_triangles - 1);
}

/// Whether this triangle draws the edge that starts at its corner 0, 1 or 2.
template <class Int>
SCANLIGHT_INLINE BoolOf<Int> draws_edge(Int triangle, int edge_shift, int corner) {
  return ((triangle >> (edge_shift + corner)) & 1) != 0;
}

/// That edge as a line: the triangle (a, b, b), with the same number.
template <class Int>
SCANLIGHT_INLINE Int edge_of(Int triangle, int corner) {
  const Int end = vertex_at(triangle, (corner + 1) % 3);
  return vertex_at(triangle, corner) | (end << triangle_word::corner_bits) |
         (end << (2 * triangle_word::corner_bits)) |
         (number_of(triangle) << triangle_word::number_shift);
}

/// The same triangle, with its corners b and c changed over.
inline int reversed_winding(int triangle) {
  using namespace triangle_word;
  int word = vertex_at(triangle, 0) | vertex_at(triangle, 2) << corner_bits |
             vertex_at(triangle, 1) << (2 * corner_bits) | number_of(triangle) << number_shift;
  for (const int edge_shift : {outline_shift, every_edge_shift}) {
    for (int corner = 0; corner < 3; ++corner)
      word |= int{draws_edge(triangle, edge_shift, 2 - corner)} << (edge_shift + corner);
  }
  return word;
}

SCANLIGHT_END_TARGET
