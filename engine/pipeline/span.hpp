#pragma once

// Stage 6: find the depth at each pixel of a span, and test it against the z-buffer.

#include <limits>

#include "frame/source_triangle.hpp"
#include "lanes/plane.hpp"

namespace scanlight {

/// The z-buffer before anything is drawn.
inline constexpr float no_depth = -std::numeric_limits<float>::infinity();

}  // namespace scanlight

SCANLIGHT_BEGIN_TARGET

template <class Float>
SCANLIGHT_INLINE Float depth_along_span(const DepthPlane<Float>& depth, Float scanline_depth,
                                        Float across) {
  return clamp(along_span(scanline_depth, depth.plane.d_dx, across), depth.farthest, depth.nearest);
}

/// Greater is nearer. The order that triangles are drawn in plays no part in it.
inline bool passes_depth_test(float depth, Identity identity, float old_depth, Identity old) {
  return depth > old_depth || (depth == old_depth && identity < old);
}

SCANLIGHT_END_TARGET
