#pragma once

// Stage 3: from three corners on the screen, work out which side we see and how fast each value
// changes from pixel to pixel.

#include <array>

#include "pipeline/transform.hpp"

SCANLIGHT_BEGIN_TARGET

/// A triangle's corners, or a line's as (a, b, b).
template <class Float>
using Corners = std::array<ScreenVertex<Float>, 3>;

/// Twice the area in square subpixels; positive if the corners go counter-clockwise as we see them.
/// The sign is exact. The products need 46 bits, so a float estimate is off by up to 2^23: harmless
/// for a large area, while a small one fits in 32 bits, where wrapping arithmetic gets it exactly.
template <class Float>
SCANLIGHT_INLINE Float signed_area(const Corners<Float>& corners) {
  const auto& [a, b, c] = corners;
  const IntOf<Float> ab_x = b.x - a.x, ab_y = b.y - a.y;
  const IntOf<Float> ac_x = c.x - a.x, ac_y = c.y - a.y;
  const Float estimate = to_float(ac_x) * to_float(ab_y) - to_float(ab_x) * to_float(ac_y);
  const Float exact = to_float(wrapping_determinant(ac_x, ab_y, ab_x, ac_y));
  return select(abs(estimate) < 0x1p30f, exact, estimate);
}

/// A triangle with no area shows neither side.
template <class Float>
SCANLIGHT_INLINE BoolOf<Float> shows(Side side, const Draw& draw, Float area) {
  const bool counter_clockwise = (side == Side::front) != draw.mirrored;
  return counter_clockwise ? area > 0.0f : area < 0.0f;
}

/// How the barycentric weights of corners b and c change with each pixel right and down from a.
template <class Float>
struct Gradients {
  Float origin_x, origin_y;  ///< Corner a, on the scale where pixel centres are whole numbers.
  Float db_dx, db_dy;
  Float dc_dx, dc_dy;
};

template <class Int>
SCANLIGHT_INLINE FloatOf<Int> in_pixels(Int coordinate) {
  return to_float(coordinate - half_pixel) * (1.0f / subpixels);
}

template <class Float>
SCANLIGHT_INLINE Gradients<Float> triangle_gradients(const Corners<Float>& corners) {
  const auto& [a, b, c] = corners;
  const Float scale = float{subpixels} / signed_area(corners);
  return {in_pixels(a.x),
          in_pixels(a.y),
          to_float(a.y - c.y) * scale,
          to_float(c.x - a.x) * scale,
          to_float(b.y - a.y) * scale,
          to_float(a.x - b.x) * scale};
}

/// Along a line, values change only with the axis that it travels farther on.
template <class Float>
SCANLIGHT_INLINE Gradients<Float> line_gradients(const Corners<Float>& corners) {
  const Float dx = to_float(corners[1].x - corners[0].x);
  const Float dy = to_float(corners[1].y - corners[0].y);
  const BoolOf<Float> steep = abs(dy) >= abs(dx);
  const Float run = select(steep, dy, dx);
  const Float zero = 0.0f;
  const Float rate = select(run == zero, zero, float{subpixels} / run);
  return {in_pixels(corners[0].x),
          in_pixels(corners[0].y),
          select(steep, zero, rate),
          select(steep, rate, zero),
          zero,
          zero};
}

/// A value that changes linearly across the screen.
template <class Float>
struct Plane {
  Float value;  ///< At corner a.
  Float d_dx, d_dy;
};

template <class Float>
SCANLIGHT_INLINE Plane<Float> plane_through(const Gradients<Float>& gradients,
                                            const std::array<Float, 3>& values) {
  const Float to_b = values[1] - values[0];
  const Float to_c = values[2] - values[0];
  return {values[0], mul_add(to_b, gradients.db_dx, to_c * gradients.dc_dx),
          mul_add(to_b, gradients.db_dy, to_c * gradients.dc_dy)};
}

/// Under perspective a value is not linear across the screen, but value / w is, and depth is 1 / w.
template <class Float>
SCANLIGHT_INLINE Plane<Float> channel_plane(const View& view, const Gradients<Float>& gradients,
                                            const Corners<Float>& corners,
                                            const std::array<Float, 3>& values) {
  if (!view.perspective) return plane_through(gradients, values);
  return plane_through<Float>(
      gradients,
      {values[0] * corners[0].depth, values[1] * corners[1].depth, values[2] * corners[2].depth});
}

/// Rounding can carry a sliver's plane far from its corners, so depth is held to their range.
template <class Float>
struct DepthPlane {
  Plane<Float> plane;
  Float farthest, nearest;
};

template <class Float>
SCANLIGHT_INLINE DepthPlane<Float> depth_plane(const Gradients<Float>& gradients,
                                               const std::array<Float, 3>& depths) {
  return {plane_through(gradients, depths), min(min(depths[0], depths[1]), depths[2]),
          max(max(depths[0], depths[1]), depths[2])};
}

template <class Float>
SCANLIGHT_INLINE DepthPlane<Float> true_depth(const Gradients<Float>& gradients,
                                              const Corners<Float>& corners) {
  return depth_plane<Float>(gradients, {corners[0].depth, corners[1].depth, corners[2].depth});
}

/// A depth with the material's bias. Lines that nothing hides are nearer than any surface can be,
/// and those of an earlier object nearer still.
template <class Float>
SCANLIGHT_INLINE Float biased(const Draw& draw, Float depth) {
  // Each object takes the next float down from 2^127.
  if (draw.on_top) return float_from_bits(bits_of(0x1p127f) - draw.index);
  return mul_add(abs(depth), draw.depth_bias, depth);
}

/// The depth that goes to the depth test.
template <class Float>
SCANLIGHT_INLINE DepthPlane<Float> tested_depth(const Draw& draw, const Gradients<Float>& gradients,
                                                const Corners<Float>& corners) {
  if (!draw.depth_is_moved) return true_depth(gradients, corners);
  const DepthPlane<Float> depth =
      depth_plane<Float>(gradients, {biased(draw, corners[0].depth), biased(draw, corners[1].depth),
                                     biased(draw, corners[2].depth)});
  const Plane<Float>& plane = depth.plane;
  // By as much as the depth changes over `slope_bias` pixels, where it is steepest.
  const Float step_back = max(abs(plane.d_dx), abs(plane.d_dy)) * draw.slope_bias;
  return {{plane.value - step_back, plane.d_dx, plane.d_dy},
          depth.farthest - step_back,
          depth.nearest - step_back};
}

SCANLIGHT_END_TARGET
