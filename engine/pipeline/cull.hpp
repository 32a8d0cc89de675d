#pragma once

// Stage 3: find out which side of a triangle we see. The back of a solid object is hidden by its
// front, so those triangles needn't be drawn.

#include "frame/normal_cone.hpp"
#include "pipeline/transform.hpp"

SCANLIGHT_BEGIN_TARGET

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
SCANLIGHT_INLINE BoolOf<Float> shows_side(Side side, const Draw& draw, Float area) {
  const bool counter_clockwise = (side == Side::front) != draw.mirrored;
  return counter_clockwise ? area > 0.0f : area < 0.0f;
}

inline bool is_culled(const SourceTriangle& triangle, Side side) {
  if (!triangle.draw->cull_back_faces) return false;
  return side == Side::back || faces_away_with_its_neighbors(triangle);
}

SCANLIGHT_END_TARGET
