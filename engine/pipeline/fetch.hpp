#pragma once

// Stage 0: read vertices and triangles out of a prepared mesh, one for each lane.

#include "pipeline/vec3.hpp"
#include "prepared/prepared_mesh.hpp"

SCANLIGHT_BEGIN_TARGET

/// Where the first lane reads: an entry of one block of a table. The other lanes read what follows.
struct Entry {
  const AttributeTable& table;
  Range block;
  int index;
};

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

SCANLIGHT_END_TARGET
