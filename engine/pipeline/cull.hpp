#pragma once

// Back-face culling for a whole cluster at once.
//
// Both drivers apply it, although only the tiled one needs the time it saves: a sliver that faces
// away can be turned to face us when its corners snap, and the drivers must agree on its fate.

#include "pipeline/draw.hpp"
#include "pipeline/fetch.hpp"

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

SCANLIGHT_END_TARGET
