#pragma once

// Stage 1: model space -> view space -> clip space -> the screen.

#include "pipeline/draw.hpp"
#include "pipeline/fetch.hpp"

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

template <class Float>
SCANLIGHT_INLINE Vec3<Float> transform_point(const glm::mat4x3& matrix, const Vec3<Float>& point) {
  Vec3<Float> result = splat<Float>(matrix[3]);
  result = mul_add(splat<Float>(matrix[0]), point.x, result);
  result = mul_add(splat<Float>(matrix[1]), point.y, result);
  return mul_add(splat<Float>(matrix[2]), point.z, result);
}

/// The result is unit length.
template <class Float, class Matrix>
SCANLIGHT_INLINE Vec3<Float> transform_direction(const Matrix& matrix,
                                                 const Vec3<Float>& direction) {
  Vec3<Float> result = splat<Float>(matrix[0]) * direction.x;
  result = mul_add(splat<Float>(matrix[1]), direction.y, result);
  return normalize(mul_add(splat<Float>(matrix[2]), direction.z, result));
}

template <class Float>
SCANLIGHT_INLINE ClipVertex<Float> view_to_clip(const View& view, const Vec3<Float>& position) {
  const Float distance = -position.z;
  return {position.x * view.clip_from_view.x, position.y * view.clip_from_view.y, distance,
          view.perspective ? distance : Float(1.0f)};
}

/// A vertex or a polygon's centre, from model space to view space.
template <class Float>
SCANLIGHT_INLINE Vec3<Float> model_to_view(const Draw& draw, const Entry& entry) {
  const Vec3<Float> in_model_space = fetch3<Float>(entry, Attribute::x);
  const Vec3<Float> position = transform_point(draw.view_from_model, in_model_space);
  if (!draw.billboards || !entry.table.has(Attribute::view_offset_x)) return position;
  return {position.x + fetch<Float>(entry, Attribute::view_offset_x),
          position.y + fetch<Float>(entry, Attribute::view_offset_y), position.z};
}

/// The perspective divide, the viewport, and the snap to subpixels. For a vertex that is clipped.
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

/// The way back: the view-space position of a pixel's centre at a depth, whose w is given.
template <class Float>
SCANLIGHT_INLINE Vec3<Float> screen_to_view(const View& view, Float x, Float y, Float depth,
                                            Float w) {
  return {mul_add(x, view.ray_step.x, view.ray_start.x) * w,
          mul_add(y, view.ray_step.y, view.ray_start.y) * w, view.perspective ? -w : depth};
}

SCANLIGHT_END_TARGET
