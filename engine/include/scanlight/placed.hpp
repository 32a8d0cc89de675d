#pragma once

#include <glm/gtc/matrix_transform.hpp>

namespace scanlight {

/// The usual transform for an object: scaled, then turned counter-clockwise about an axis, then
/// moved.
[[nodiscard]] inline glm::mat4 placed(glm::vec3 position, glm::vec3 scale = {1, 1, 1},
                                      float turn_degrees = 0, glm::vec3 axis = {0, 1, 0}) {
  return glm::scale(
      glm::rotate(glm::translate(glm::mat4{1}, position), glm::radians(turn_degrees), axis), scale);
}

}  // namespace scanlight
