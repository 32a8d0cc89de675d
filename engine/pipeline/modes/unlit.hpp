#pragma once

// Not a mode that one can choose, but what is left of any of them when there is nothing to light.
//
//   lit            never
//   interpolated   depth

#include "frame/surface.hpp"

SCANLIGHT_BEGIN_TARGET

template <class Float>
SCANLIGHT_INLINE Rgb<Float> unlit_color(const Surface<Float>& surface) {
  return saturate(surface.diffuse + surface.emissive);
}

SCANLIGHT_END_TARGET
