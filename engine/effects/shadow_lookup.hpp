#pragma once

// Shadow mapping: a point is in shadow if the light sees something nearer in its direction.

#include <limits>

#include "effects/shadow_filter.hpp"
#include "frame/place.hpp"

SCANLIGHT_BEGIN_TARGET

/// A fragment that shadows can fall on, in view space.
template <class Float>
struct ShadowReceiver {
  Vec3<Float> position;
  Vec3<Float> face_normal;  ///< Its triangle's own, of any length and either sign.
  BoolOf<Float> wanted;
};

/// Depth is linear across the screen, and the three coefficients of that are the face's normal.
template <class Float, class Planes>
SCANLIGHT_INLINE ShadowReceiver<Float> receiver_at(const View& view, const Planes& planes,
                                                   const Place<Float>& place) {
  const Vec3<Float> position = position_of(view, place);
  const Plane<Float> depth = planes.depth().plane;
  const Float per_x = depth.d_dx * (1 / view.ray_step.x),
              per_y = depth.d_dy * (1 / view.ray_step.y);
  const Float per_z = view.perspective
                          ? (mul_add(per_x, position.x, per_y * position.y) - 1.0f) * place.depth
                          : Float(-1.0f);
  return {position, {per_x, per_y, per_z}, place.wanted};
}

/// Where a receiver falls in a shadow map.
template <class Float>
struct MapPoint {
  Float x, y;  ///< In texels, from the centre of the first.
  Float depth;
  Float texels_per_depth;  ///< Turns a difference in depth into texels' widths.
  Float slope_x, slope_y;  ///< How many of those its plane comes nearer with each texel.
};

template <class Float>
SCANLIGHT_INLINE MapPoint<Float> point_in_map(const ShadowMap& map,
                                              const ShadowReceiver<Float>& receiver) {
  const Vec3<Float> point = transform_point(map.light_from_view, receiver.position);
  const Vec3<Float> normal = transform_vector(map.light_from_view, receiver.face_normal);
  const Float one_over_w = map.perspective ? -1.0f / point.z : Float(1.0f);
  const Float to_texels = one_over_w * (1 / map.texel_width);
  const Float per_facing = 1.0f / (map.perspective ? dot(normal, point) * one_over_w : -normal.z);
  constexpr float steepest = 100;  // a plane that the light sees edge on has no slope to speak of
  return {mul_add(point.x, to_texels, to_float(map.size.x - 1) / 2),
          mul_add(-point.y, to_texels, to_float(map.size.y - 1) / 2),
          map.perspective ? one_over_w : point.z,
          (map.perspective ? -point.z : Float(1.0f)) * (1 / map.texel_width),
          clamp(normal.x * per_facing, -steepest, steepest),
          clamp(-normal.y * per_facing, -steepest, steepest)};
}

/// The way from the receiver to the eye, along the map's columns and rows and towards the light.
template <class Float>
SCANLIGHT_INLINE Vec3<Float> to_eye_in_map(const View& view, const ShadowMap& map,
                                           const ShadowReceiver<Float>& receiver) {
  const Vec3<Float> to_eye =
      transform_vector(map.light_from_view, direction_to_eye(view, receiver.position));
  if (!map.perspective) return {to_eye.x, -to_eye.y, to_eye.z};
  // Straight towards a spot light is no step across its map at all.
  const Vec3<Float> point = transform_point(map.light_from_view, receiver.position);
  const Float share = to_eye.z / point.z;
  return {to_eye.x - point.x * share, point.y * share - to_eye.y, to_eye.z};
}

/// With room for the filter's window around it.
template <class Float>
SCANLIGHT_INLINE BoolOf<Float> is_on_map(const ShadowMap& map, const MapPoint<Float>& point) {
  const Float last_x = to_float(map.size.x - 3), last_y = to_float(map.size.y - 3);
  return point.x >= 1.0f && point.y >= 1.0f && point.x <= last_x && point.y <= last_y &&
         point.texels_per_depth > 0.0f;
}

/// From 0 in full shadow to 1. Whatever is off the map is lit.
template <class Float>
SCANLIGHT_INLINE Float visibility_in(const View& view, const ShadowMap& map,
                                     const ShadowReceiver<Float>& receiver, BoolOf<Float> wanted) {
  const MapPoint<Float> point = point_in_map(map, receiver);
  const BoolOf<Float> on_map = wanted && is_on_map(map, point);
  if (!any(on_map)) return 1.0f;

  const Float one = 1.0f;
  const Float column = select(on_map, floor(point.x), one),
              row = select(on_map, floor(point.y), one);
  const auto first = spill((nearest_int(row) - 1) * map.size.x + nearest_int(column) - 1);
  ShadowWindow<Float> window;
  window.x = point.x - column;
  window.y = point.y - row;
  window.slope_x = point.slope_x;
  window.slope_y = point.slope_y;

  Float lowest = std::numeric_limits<float>::max(), highest = -lowest;
  Float row_height = mul_add(window.x + 1.0f, point.slope_x, (window.y + 1.0f) * point.slope_y);
  for (int j = 0; j < 4; ++j, row_height = row_height - point.slope_y) {
    const auto [a, b, c, d] = gather_quads<Float>(&map.depths[j * map.size.x], first.data());
    const Float second = row_height - point.slope_x, third = second - point.slope_x;
    auto& heights = window.heights[j];
    heights = {mul_add(a - point.depth, point.texels_per_depth, row_height),
               mul_add(b - point.depth, point.texels_per_depth, second),
               mul_add(c - point.depth, point.texels_per_depth, third),
               mul_add(d - point.depth, point.texels_per_depth, third - point.slope_x)};
    lowest = min(min(min(heights[0], heights[1]), min(heights[2], heights[3])), lowest);
    highest = max(max(max(heights[0], heights[1]), max(heights[2], heights[3])), highest);
  }

  // Nearly every point is well away from a shadow's edge, and needs no filter.
  const BoolOf<Float> lit = !(on_map && highest > rounding_height(point.slope_x, point.slope_y));
  const BoolOf<Float> dark = lowest > sure_shadow_height(point.slope_x, point.slope_y);
  if (all(lit || dark)) return select(lit, one, Float(0.0f));
  const Float seen = filter_shadow(window, to_eye_in_map(view, map, receiver));
  return select(lit, one, select(dark, Float(0.0f), seen));
}

/// How much of a light reaches the `wanted` lanes. Each looks in the map for its own distance.
template <class Float>
SCANLIGHT_NOINLINE Float visibility(const View& view, const ViewLight& light,
                                    const ShadowReceiver<Float>& receiver, BoolOf<Float> wanted) {
  Float seen = 1.0f;
  wanted = wanted && receiver.wanted;
  for (const ShadowMap& map : light.shadow_maps) {
    BoolOf<Float> here = wanted && -receiver.position.z <= map.reach;
    if (map.perspective && &map != &light.shadow_maps.back())  // a wider map takes the rest
      here = here && is_on_map(map, point_in_map(map, receiver));
    if (!any(here)) continue;
    seen = select(here, visibility_in(view, map, receiver, here), seen);
    wanted = wanted && !here;
  }
  return seen;
}

/// How lighting finds out about shadows at a pixel.
template <class Float, class Planes>
struct ShadowsAtPixel {
  const View& view;
  const Planes& planes;
  const Place<Float>& place;

  SCANLIGHT_INLINE Float operator()(const ViewLight& light, BoolOf<Float> wanted) const {
    return visibility(view, light, receiver_at(view, planes, place), wanted);
  }
};

template <class Float, class Planes>
ShadowsAtPixel(const View&, const Planes&, const Place<Float>&) -> ShadowsAtPixel<Float, Planes>;

/// At a vertex or a polygon, where no shadow is looked up, it is told one share for all of them.
template <class Float>
struct AssumedShadows {
  float seen;

  SCANLIGHT_INLINE Float operator()(const ViewLight& /*light*/, BoolOf<Float> /*wanted*/) const {
    return seen;
  }
};

SCANLIGHT_END_TARGET
