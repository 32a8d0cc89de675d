#pragma once

// Stage 1: model space -> view space -> clip space -> the screen.

#include <array>

#include "frame/draw.hpp"
#include "prepared/fetch.hpp"

namespace scanlight {

/// A position in clip space. The frame shows -w <= x <= w and -w <= y <= w.
template <class Float>
struct ClipVertex {
  Float x, y;
  Float distance;  ///< Ahead of the eye, along its axis. The near and far planes bound it.
  Float w;         ///< The distance again in perspective; 1 for an orthographic camera.
};

}  // namespace scanlight

SCANLIGHT_BEGIN_TARGET

/// A position on the screen. Y grows downwards.
template <class Float>
struct ScreenVertex {
  IntOf<Float> x, y;  ///< In 256ths of a pixel, so pixel (0, 0) has its centre at (128, 128).
  Float depth;        ///< Greater is nearer. Linear across the screen, which distance is not.
};

/// A triangle's corners, or a line's as (a, b, b).
template <class Float>
using Corners = std::array<ScreenVertex<Float>, 3>;

template <class Float>
SCANLIGHT_INLINE ClipVertex<Float> view_to_clip(const View& view, const Vec3<Float>& position) {
  const Float distance = -position.z;
  return {position.x * view.clip_from_view.x, position.y * view.clip_from_view.y, distance,
          view.perspective ? distance : Float(1.0f)};
}

/// A vertex or a polygon's centre, from model space to view space.
template <class Float>
SCANLIGHT_INLINE Vec3<Float> model_to_view(const Draw& draw, const Entry& entry) {
  const Vec3<Float> in_model_space = fetch3<Float>(entry, Attribute::x) - splat<Float>(draw.origin);
  const Vec3<Float> position = transform_point(draw.view_from_model, in_model_space);
  if (!draw.billboards || !entry.table.has(Attribute::view_offset_x)) return position;
  return {position.x + fetch<Float>(entry, Attribute::view_offset_x),
          position.y + fetch<Float>(entry, Attribute::view_offset_y), position.z};
}

/// A vertex's or a polygon's normal, in view space, on the side that we see.
template <class Float>
SCANLIGHT_INLINE Vec3<Float> normal_to_view(const Draw& draw, const Entry& entry, Side side) {
  if (draw.billboards) return splat<Float>({0, 0, 1});
  const Vec3<Float> normal =
      transform_direction(draw.view_from_model_normal, fetch3<Float>(entry, Attribute::normal_x));
  return side == Side::front ? normal : -normal;
}

/// The perspective divide, the viewport, and the snap to subpixels. The vertex must have been
/// clipped.
template <class Float>
SCANLIGHT_INLINE ScreenVertex<Float> clip_to_screen(const View& view,
                                                    const ClipVertex<Float>& vertex) {
  const int center_x = view.width * half_pixel;
  const int center_y = view.height * half_pixel;
  const Float one_over_w = 1.0f / vertex.w;
  return {center_x + nearest_int(vertex.x * one_over_w * to_float(center_x)),
          center_y - nearest_int(vertex.y * one_over_w * to_float(center_y)),
          view.perspective ? one_over_w : -vertex.distance};
}

SCANLIGHT_END_TARGET
