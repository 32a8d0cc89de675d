#pragma once

// Phong shading (1975): the normal blends smoothly between the vertices, so a highlight keeps its
// shape wherever it falls.
//
//   lit            at each pixel, with the interpolated normal
//   interpolated   depth and the normal

#include "effects/normal_map.hpp"
#include "effects/shadow_lookup.hpp"
#include "pipeline/lighting.hpp"
#include "pipeline/transform.hpp"

SCANLIGHT_BEGIN_TARGET

constexpr void add_phong_varyings(Draw& draw) {
  draw.varyings.add(Varying::normal, Delivery::interpolated);
  if (draw.mapped.has(Map::normal)) draw.varyings.add(Varying::tangent, Delivery::interpolated);
}

template <class Float>
SCANLIGHT_INLINE void phong_vertex(const Draw& draw, const Entry& vertex, Side side,
                                   const VaryingWriter<Float>& out) {
  out.set(Varying::normal, normal_to_view<Float>(draw, vertex, side));
  if (draw.mapped.has(Map::normal)) pass_tangent(draw, vertex, side, out);
}

/// A blend of unit vectors is a little short, so it is made unit length again.
template <class Float, class Planes>
SCANLIGHT_INLINE Vec3<Float> phong_normal(const Draw& draw, const Surface<Float>& surface,
                                          const Planes& planes, const Place<Float>& place) {
  Vec3<Float> normal = interpolate3(planes, Varying::normal, place);
  if (draw.mapped.has(Map::normal)) normal = apply_normal_map(surface, planes, place, normal);
  return normalize(normal);
}

template <class Float, class Planes>
SCANLIGHT_INLINE Rgb<Float> phong_color(const View& view, const Draw& draw,
                                        const Surface<Float>& surface, const Planes& planes,
                                        const Place<Float>& place) {
  const Vec3<Float> normal = phong_normal(draw, surface, planes, place);
  const SurfacePoint<Float> point = surface_point(view, surface, position_of(view, place), normal);
  const auto light = light_point(view, draw, surface, point, ShadowsAtPixel{view, planes, place});
  return saturate(reflected_color(surface, light));
}

SCANLIGHT_END_TARGET
