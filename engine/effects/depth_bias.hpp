#pragma once

// Moving a surface nearer or farther, for the depth test alone: a decal off its wall, or a surface
// out from under its own wireframe.

#include "frame/draw.hpp"
#include "lanes/plane.hpp"

SCANLIGHT_BEGIN_TARGET

template <class Float>
SCANLIGHT_INLINE Float apply_depth_bias(const Draw& draw, Float depth) {
  return mul_add(abs(depth), draw.depth_bias, depth);
}

/// Moves a plane back by as much as it changes over `slope_bias` pixels where it is steepest, and
/// by `depth_offset`.
template <class Float>
SCANLIGHT_INLINE DepthPlane<Float> step_back(const Draw& draw, const DepthPlane<Float>& depth) {
  const Plane<Float>& plane = depth.plane;
  const Float step =
      mul_add(max(abs(plane.d_dx), abs(plane.d_dy)), draw.slope_bias, draw.depth_offset);
  return {
      {plane.value - step, plane.d_dx, plane.d_dy}, depth.farthest - step, depth.nearest - step};
}

SCANLIGHT_END_TARGET
