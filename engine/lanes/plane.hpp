#pragma once

// A value that changes linearly across the screen.
//
// It is always measured from its triangle's own first corner: down to the scanline, then along it.
// Nothing is accumulated from pixel to pixel, so errors don't build up, and a pixel comes out the
// same wherever a tile or a vector happens to start.

#include "lanes/vec3.hpp"

SCANLIGHT_BEGIN_TARGET

template <class Float>
struct Plane {
  Float value;       ///< At corner a.
  Float d_dx, d_dy;  ///< Its change with each pixel right, and with each pixel down.
};

/// Rounding can carry a sliver's plane far from its corners, so depth is held to their range.
template <class Float>
struct DepthPlane {
  Plane<Float> plane;
  Float farthest, nearest;
};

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
SCANLIGHT_INLINE Vec3<Float> value_at(const Vec3<Plane<Float>>& planes, Float across, Float down) {
  return {value_at(planes.x, across, down), value_at(planes.y, across, down),
          value_at(planes.z, across, down)};
}

SCANLIGHT_END_TARGET
