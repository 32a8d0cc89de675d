#pragma once

#include <optional>

#include "frame/draw.hpp"

namespace scanlight {

/// How far along the camera's axis the line of sight through a sample meets a triangle or line,
/// with its bias. Nothing if it misses by more than snapping could make up.
///
/// This calls none of the stages, so that asking it of every triangle trips no breakpoint in them.
[[nodiscard]] std::optional<double> distance_along_sight(const View& view, const Draw& draw,
                                                         const std::array<Entry, 3>& vertices,
                                                         glm::ivec2 sample);

}  // namespace scanlight
