#pragma once

// Back-face culling for many triangles at once, before any of them is transformed.
//
// Only the tiled driver needs the time that this saves. But a sliver that faces away can be turned
// to face us when its corners snap, and the two drivers must agree on its fate. So the back-face
// test of a single triangle asks the cone too.

#include "frame/draw.hpp"
#include "frame/source_triangle.hpp"
#include "prepared/fetch.hpp"

SCANLIGHT_BEGIN_TARGET

/// The cluster's normals all lie in a cone. Every triangle faces away if every line of sight into
/// the cluster's bounding sphere is within 90 degrees of every direction in the cone.
template <class Float>
SCANLIGHT_INLINE BoolOf<Float> cluster_faces_away(const Draw& draw, int cluster) {
  const Entry entry{draw.shape->cluster_bounds, draw.mesh->all_clusters(), cluster};
  const glm::vec4& eye = draw.eye_in_model;
  const Vec3<Float> sight = fetch3<Float>(entry, Attribute::x) * Float(eye.w) - splat<Float>(eye);
  const Float radius = length(fetch3<Float>(entry, Attribute::half_x)) * eye.w;
  const Vec3<Float> axis = fetch3<Float>(entry, Attribute::normal_x);
  return dot(sight, axis) >
         mul_add(length(sight), fetch<Float>(entry, Attribute::cone_sine), radius);
}

inline bool faces_away_with_its_neighbors(const SourceTriangle& triangle) {
  return cluster_faces_away<float>(*triangle.draw, triangle.cluster);
}

SCANLIGHT_END_TARGET
