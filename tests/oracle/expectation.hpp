#pragma once

// What a pixel must be, and how closely. The oracle casts its ray again with each error that the
// rules allow. If that changes the answer much, the pixel is near some edge and is left out.

#include "oracle/ray_caster.hpp"

namespace oracle {

struct Expectation {
  Vec3 levels{0};  ///< From 0 to 255.
  Vec3 tolerance{0};
  std::optional<double> distance{};
  double distance_tolerance = 0;
  Features features{};
};

/// Vertices move by up to 1/512 of a pixel as they snap. This is four times as far.
inline constexpr double position_error = 1.0 / 128;
/// Snapping changes a small triangle's derivatives too.
inline constexpr double mip_level_error = 0.02;
/// A filter's weights have 8 bits, and the mip levels and three blends each round to a byte.
inline constexpr double texel_error = 2.0 / 255;
/// In levels: half of one for the last rounding, and as much again for all the arithmetic.
inline constexpr double rounding_error = 1;
/// In levels. A pixel that the nudges move further than this is near an edge.
inline constexpr double greatest_spread = 3;

inline std::optional<Expectation> expectation(const Stage& stage, glm::ivec2 pixel) {
  Probe exact;
  const Sample middle = cast(stage, pixel, exact);
  if (exact.in_doubt) return std::nullopt;
  exact.note(stage.camera.orthographic ? Feature::orthographic : Feature::perspective);
  exact.note(Feature::linear_light, stage.space.linear);

  Vec3 spread{0};
  double distance_spread = 0;
  for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{1, 1}}) {
    Probe probe{{.position = corner * position_error,
                 .mip_level = corner.x * mip_level_error,
                 .color = corner.x * corner.y * texel_error,
                 .alpha = corner.y * texel_error,
                 .normal_texel = corner * texel_error}};
    const Sample nudged = cast(stage, pixel, probe);
    if (probe.in_doubt || nudged.distance.has_value() != middle.distance.has_value())
      return std::nullopt;
    spread = glm::max(spread, 255.0 * glm::abs(nudged.color - middle.color));
    if (nudged.distance && middle.distance && *nudged.distance != *middle.distance)
      distance_spread = std::max(distance_spread, std::abs(*nudged.distance - *middle.distance));
  }
  if (std::max({spread.x, spread.y, spread.z}) > greatest_spread || distance_spread > 0.01)
    return std::nullopt;
  return Expectation{255.0 * middle.color, spread + rounding_error, middle.distance,
                     distance_spread + 1e-4, exact.features};
}

}  // namespace oracle
