#pragma once

// Stage 2: cut away what is behind the near plane, beyond the far plane or outside the guard band.
// Vertices are classified in lanes. Few triangles need cutting, and those are cut one at a time.

#include <array>
#include <glm/glm.hpp>

#include "frame/view.hpp"
#include "pipeline/transform.hpp"

namespace scanlight {

/// What is left of a triangle: a convex polygon, drawn as a fan. Or of a line: (a, b, b).
struct ClippedPolygon {
  struct Corner {
    ClipVertex<float> position;
    glm::vec3 weights;  ///< How much of each of the original corners it holds.
  };

  /// Six planes leave at most 9 corners. Rounding can dent the polygon; then each plane could add
  /// half as many again.
  static constexpr int capacity = 28;

  std::array<Corner, capacity> corners;
  int size = 0;
  bool was_cut = false;

  [[nodiscard]] int piece_count() const { return size - 2; }
  [[nodiscard]] const Corner& corner_of_piece(int piece, int corner) const {
    return corners[corner == 0 ? 0 : piece + corner];
  }
};

[[nodiscard]] ClippedPolygon clip(const View& view, Primitive primitive,
                                  const std::array<ClipVertex<float>, 3>& corners);

}  // namespace scanlight

SCANLIGHT_BEGIN_TARGET

/// False for NaN too.
template <class Float>
SCANLIGHT_INLINE BoolOf<Float> needs_no_clipping(const View& view,
                                                 const ClipVertex<Float>& vertex) {
  return vertex.distance >= view.near_plane && vertex.distance <= view.far_plane &&
         abs(vertex.x) <= vertex.w * view.guard_band.x &&
         abs(vertex.y) <= vertex.w * view.guard_band.y;
}

/// A piece's corners on the screen.
inline std::array<ScreenVertex<float>, 3> piece_on_screen(const View& view,
                                                          const ClippedPolygon& polygon,
                                                          int piece) {
  std::array<ScreenVertex<float>, 3> corners{};
  for (int i = 0; i < 3; ++i)
    corners[i] = clip_to_screen(view, polygon.corner_of_piece(piece, i).position);
  return corners;
}

/// How much of each original vertex each of a piece's corners holds.
template <class Float>
using ClipWeights = std::array<Vec3<Float>, 3>;

inline ClipWeights<float> weights_of_piece(const ClippedPolygon& polygon, int piece) {
  ClipWeights<float> weights{};
  for (int i = 0; i < 3; ++i) weights[i] = splat<float>(polygon.corner_of_piece(piece, i).weights);
  return weights;
}

SCANLIGHT_END_TARGET
