#pragma once

// Stage 5: interpolate along a span, and test each pixel's depth against the z-buffer.
//
// A value is measured from the triangle's own first corner: down to the scanline, then along it.
// Nothing is accumulated from pixel to pixel, so errors don't build up, and a pixel comes out the
// same wherever a tile or a vector happens to start.

#include <compare>
#include <limits>

#include "pipeline/setup.hpp"

namespace scanlight {

/// The z-buffer before anything is drawn.
inline constexpr float no_depth = -std::numeric_limits<float>::infinity();

/// Which triangle a fragment belongs to. An exact tie in depth goes to the lesser.
struct Identity {
  int draw;
  int triangle;

  friend auto operator<=>(const Identity&, const Identity&) = default;
};

}  // namespace scanlight

SCANLIGHT_BEGIN_TARGET

/// The value on a scanline `down` pixels below corner a, level with the corner.
template <class Float>
SCANLIGHT_INLINE Float on_scanline(const Plane<Float>& plane, Float down) {
  return mul_add(down, plane.d_dy, plane.value);
}

/// The value `across` pixels further along that scanline.
template <class Float>
SCANLIGHT_INLINE Float along_span(Float scanline_value, Float d_dx, Float across) {
  return mul_add(across, d_dx, scanline_value);
}

template <class Float>
SCANLIGHT_INLINE Float value_at(const Plane<Float>& plane, Float across, Float down) {
  return along_span(on_scanline(plane, down), plane.d_dx, across);
}

template <class Float>
SCANLIGHT_INLINE Float depth_along_span(const DepthPlane<Float>& depth, Float scanline_depth,
                                        Float across) {
  return clamp(along_span(scanline_depth, depth.plane.d_dx, across), depth.farthest, depth.nearest);
}

/// The depth test. The order that triangles are drawn in plays no part in it.
inline bool wins(float depth, Identity identity, float other_depth, Identity other) {
  return depth > other_depth || (depth == other_depth && identity < other);
}

SCANLIGHT_END_TARGET
