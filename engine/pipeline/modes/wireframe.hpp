#pragma once

// Wireframe: only the edges of the polygons are drawn, as lines of one colour.
//
//   lit            never
//   interpolated   nothing. There is no depth test either, unless hidden lines are to be hidden.
//                  Fog needs depth too, and then lines are tested against each other.
//
// It has no vertex half: line_walk.hpp needs nothing but the positions of the two ends.

#include "frame/surface.hpp"

SCANLIGHT_BEGIN_TARGET

template <class Float>
SCANLIGHT_INLINE Rgb<Float> wireframe_color(const Surface<Float>& surface) {
  return surface.diffuse;
}

SCANLIGHT_END_TARGET
