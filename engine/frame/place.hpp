#pragma once

// A fragment's place within its triangle, and the varyings that it finds there.
//
// The functions here and in shading take a triangle's `Planes`. Each driver keeps those its own
// way; stepwise/triangle.hpp has the plain version, and shows all that they must answer.

#include "frame/draw.hpp"
#include "lanes/plane.hpp"

SCANLIGHT_BEGIN_TARGET

/// A pixel of a span.
template <class Float>
struct Fragment {
  Float x, y;            ///< Whole numbers.
  Float depth;           ///< As the depth test saw it.
  BoolOf<Float> wanted;  ///< False in a lane whose result will be thrown away.
};

template <class Float>
struct Place {
  Float x, y;
  Float across, down;  ///< From corner a, in pixels.
  Float depth;         ///< Without bias.
  Float w;
  Float correction;  ///< What turns a plane's value into the varying's: w, unless they are affine.
  BoolOf<Float> wanted;
};

template <class Float>
SCANLIGHT_INLINE Float true_depth_at(const DepthPlane<Float>& depth, Float across, Float down) {
  return max(value_at(depth.plane, across, down), depth.farthest);
}

template <class Float, class Planes>
SCANLIGHT_INLINE Place<Float> place_of(const View& view, const Draw& draw, const Planes& planes,
                                       const Fragment<Float>& fragment) {
  const Float across = fragment.x - planes.origin_x;
  const Float down = fragment.y - planes.origin_y;
  const Float depth =
      draw.depth_is_moved ? true_depth_at<Float>(planes.depth(), across, down) : fragment.depth;
  const Float w = view.perspective ? 1.0f / depth : Float(1.0f);
  return {fragment.x,     fragment.y, across, down, depth, w, planes.affine ? Float(1.0f) : w,
          fragment.wanted};
}

/// The way back from the screen to view space.
template <class Float>
SCANLIGHT_INLINE Vec3<Float> position_of(const View& view, const Place<Float>& place) {
  const Float x = mul_add(place.x, view.ray_step.x, view.ray_start.x) * place.w;
  const Float y = mul_add(place.y, view.ray_step.y, view.ray_start.y) * place.w;
  return {x, y, view.perspective ? -place.w : place.depth};
}

/// V, unit length. Lines of sight are parallel for an orthographic camera.
template <class Float>
SCANLIGHT_INLINE Vec3<Float> direction_to_eye(const View& view, const Vec3<Float>& position) {
  return view.perspective ? position * (-1.0f / length(position)) : splat<Float>({0, 0, 1});
}

/// Perspective-correct: the plane holds value / w, and multiplying by w gives the value back.
template <class Float>
SCANLIGHT_INLINE Float interpolate(const Plane<Float>& plane, const Place<Float>& place) {
  return value_at(plane, place.across, place.down) * place.correction;
}

template <class Float, class Planes>
SCANLIGHT_INLINE Vec3<Float> interpolate3(const Planes& planes, Varying varying,
                                          const Place<Float>& place) {
  const Vec3<Float> over_w = value_at(three_planes(planes, varying), place.across, place.down);
  return over_w * place.correction;
}

SCANLIGHT_END_TARGET
