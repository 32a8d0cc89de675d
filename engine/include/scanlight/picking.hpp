#pragma once

#include <optional>
#include <scanlight/scene.hpp>

namespace scanlight {

struct Hit {
  std::size_t object = 0;    ///< In `Scene::objects`.
  std::size_t polygon = 0;   ///< Of its mesh, in the order they were given.
  std::size_t triangle = 0;  ///< Of its prepared mesh, in the order of `Mesh::data`.
  glm::vec3 position{0};     ///< In the world.
  float distance = 0;        ///< Along the camera's axis.
};

/// The nearest thing that is drawn at a pixel. It sees through holes in cut-outs, through whatever
/// only adds light, and through wholly clear parts of blended surfaces.
[[nodiscard]] std::optional<Hit> pick(const Scene& scene, glm::ivec2 frame_size, glm::ivec2 pixel);

}  // namespace scanlight
