#pragma once

// How much light gets past the 4x4 texels of a shadow map that lie around a point.
//
// Each texel is compared with the plane of the triangle that the point is on, so a sloping surface
// doesn't shadow itself. Averaging the comparisons softens the shadow's edge ("percentage-closer
// filtering"); averaging the depths themselves would mean nothing.

#include <array>

#include "lanes/vec3.hpp"

SCANLIGHT_BEGIN_TARGET

/// For each texel, how much nearer the light it is than the receiving plane. Every length here is
/// measured in texels' widths.
template <class Float>
struct ShadowWindow {
  std::array<std::array<Float, 4>, 4> heights;  ///< By row, then by column.
  Float x, y;              ///< The point, from 0 to 1 between the middle two columns and rows.
  Float slope_x, slope_y;  ///< Of the receiving plane.
};

/// A texel casts a shadow once it is this far above the receiver. Any less, and a wall would darken
/// the sunlit floor at its foot.
inline constexpr float least_shadow_height = 4;

/// Below this, a texel may be the receiver itself, drawn with its corners snapped.
template <class Float>
SCANLIGHT_INLINE Float rounding_height(Float slope_x, Float slope_y) {
  return mul_add(abs(slope_x) + abs(slope_y), 0.02f, 0.02f);
}

/// Above this, a texel casts a shadow wherever in the window it is.
template <class Float>
SCANLIGHT_INLINE Float sure_shadow_height(Float slope_x, Float slope_y) {
  return mul_add(abs(slope_x) + abs(slope_y), 2.0f, least_shadow_height);
}

/// The share of the window that casts no shadow. Its outer rows and columns count in part, so the
/// answer changes smoothly as the point moves.
template <class Float>
SCANLIGHT_INLINE Float percentage_closer(const ShadowWindow<Float>& window) {
  const Float zero = 0.0f, one = 1.0f;
  const std::array<Float, 4> column_weights{one - window.x, one, one, window.x};
  const std::array<Float, 4> row_weights{one - window.y, one, one, window.y};
  Float lit = 0.0f;
  for (int row = 0; row < 4; ++row) {
    // Where the plane falls away from the light, what is behind the point itself casts no shadow.
    const Float row_fall = max((window.y - to_float(row - 1)) * window.slope_y, zero);
    Float lit_in_row = 0.0f;
    for (int column = 0; column < 4; ++column) {
      const Float column_fall = max((window.x - to_float(column - 1)) * window.slope_x, zero);
      const BoolOf<Float> blocks =
          window.heights[row][column] - column_fall > row_fall + least_shadow_height;
      lit_in_row = lit_in_row + select(blocks, zero, column_weights[column]);
    }
    lit = mul_add(lit_in_row, row_weights[row], lit);
  }
  // The weights add up to 3 * 3. A hair over makes full light exactly 1.
  return min(lit * (1.00001f / 9), one);
}

/// Where a wall meets the floor, the window straddles the seam, and the filter alone would let
/// light in under the wall. But if the four texels in a corner of the window are all on the wall,
/// they give its plane. Whatever is seen at its foot is on the same side of it as the eye is.
/// `to_eye` is in the window's columns, rows and heights, and of any length.
template <class Float>
SCANLIGHT_INLINE BoolOf<Float> is_just_behind_a_wall(const ShadowWindow<Float>& window,
                                                     const Vec3<Float>& to_eye) {
  const Float rounding = rounding_height(window.slope_x, window.slope_y);
  const Vec3<Float> floor_normal{-window.slope_x, -window.slope_y, 1.0f};
  BoolOf<Float> behind = no_lanes<Float>();
  for (int corner = 0; corner < 4; ++corner) {
    const int row = corner / 2 * 2, column = corner % 2 * 2;
    const Float a = window.heights[row][column], b = window.heights[row][column + 1];
    const Float c = window.heights[row + 1][column], d = window.heights[row + 1][column + 1];
    const Float rise_x = b - a, rise_y = c - a, steepness = abs(rise_x) + abs(rise_y);
    const BoolOf<Float> is_plane =
        min(min(a, b), min(c, d)) > rounding && abs(d - c - rise_x) < steepness * 0.02f;
    if (!any(is_plane)) continue;

    // The bumps of one curved surface are not walls: the two must be 60 degrees or more apart.
    const Vec3<Float> wall_normal{floor_normal.x - rise_x, floor_normal.y - rise_y, 1.0f};
    const Float cosine = dot(floor_normal, wall_normal);
    const BoolOf<Float> is_wall =
        4.0f * cosine * abs(cosine) < length_squared(floor_normal) * length_squared(wall_normal);
    const Float over_point = mul_add(rise_x, window.x - to_float(column - 1),
                                     mul_add(rise_y, window.y - to_float(row - 1), a));
    const BoolOf<Float> is_at_its_foot =
        over_point > steepness * -0.1f &&
        over_point < mul_add(steepness, 2.0f, sure_shadow_height(window.slope_x, window.slope_y));
    behind = behind || (is_plane && is_wall && is_at_its_foot && dot(wall_normal, to_eye) < 0.0f);
  }
  return behind;
}

/// From 0 in full shadow to 1.
template <class Float>
SCANLIGHT_NOINLINE Float filter_shadow(const ShadowWindow<Float>& window,
                                       const Vec3<Float>& to_eye) {
  return select(is_just_behind_a_wall(window, to_eye), Float(0.0f), percentage_closer(window));
}

SCANLIGHT_END_TARGET
