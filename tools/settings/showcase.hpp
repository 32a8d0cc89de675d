#pragma once

// The built-in scene. Its shapes are coarse and shiny, and a spot light falls across large floor
// tiles, because that is where the four modes differ most.

#include <scanlight/scanlight.hpp>
#include <vector>

namespace viewer {

[[nodiscard]] scanlight::Model make_showcase(const scanlight::MeshOptions& options);
[[nodiscard]] std::vector<scanlight::Light> showcase_lights();

/// What to frame, and from where. The floor may run out of the picture.
[[nodiscard]] scanlight::Bounds showcase_bounds();
inline const glm::vec3 showcase_direction{0, 0.36f, 1};

}  // namespace viewer
