#pragma once

#include "frame/draw.hpp"

namespace scanlight {

/// Sets the matrices of a draw whose mesh, shape and line width are set. Returns false if it is
/// wholly beside the frame, or would come out too large for a float, or not finite.
[[nodiscard]] bool place_in_view(Draw& draw, const View& view, const glm::mat4& world_from_model);

/// How far rounding can move one of its vertices in view space.
[[nodiscard]] float rounding_of(const Draw& draw);

}  // namespace scanlight
