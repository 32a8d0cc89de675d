#pragma once

// A normal map holds normals in tangent space, whose axes are the tangent (along increasing u),
// the bitangent (up the image) and the surface's own normal.

#include "frame/place.hpp"
#include "frame/surface.hpp"
#include "prepared/fetch.hpp"

SCANLIGHT_BEGIN_TARGET

/// From behind, all three axes are reversed, so a bump seen from the front is a dent.
template <class Float>
SCANLIGHT_INLINE void pass_tangent(const Draw& draw, const Entry& vertex, Side side,
                                   const VaryingWriter<Float>& out) {
  const auto [direction, handedness] = fetch_tangent<Float>(vertex);
  const Vec3<Float> tangent = transform_direction(draw.view_from_model, direction);
  const bool reversed = side == Side::back;
  out.set(Varying::tangent, reversed ? -tangent : tangent);
  out.set(Varying::tangent, 3, reversed != draw.mirrored ? -handedness : handedness);
}

/// Tilts an interpolated normal. The result is not unit length.
template <class Float, class Planes>
SCANLIGHT_INLINE Vec3<Float> apply_normal_map(const Surface<Float>& surface, const Planes& planes,
                                              const Place<Float>& place,
                                              const Vec3<Float>& normal) {
  const Vec3<Float> tangent = interpolate3(planes, Varying::tangent, place);
  const Float handedness = interpolate(planes.plane(Varying::tangent, 3), place);
  const auto& [along_tangent, along_bitangent, along_normal] = surface.mapped_normal;
  return mul_add(
      tangent, along_tangent,
      mul_add(cross(normal, tangent), handedness * along_bitangent, normal * along_normal));
}

SCANLIGHT_END_TARGET
