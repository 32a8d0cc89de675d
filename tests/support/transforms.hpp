#pragma once

#include <glm/gtc/matrix_transform.hpp>

namespace test {

inline glm::mat4 scaled(glm::vec3 factors) { return glm::scale(glm::mat4{1}, factors); }
inline glm::mat4 turned(float degrees, glm::vec3 axis) {
  return glm::rotate(glm::mat4{1}, glm::radians(degrees), axis);
}

}  // namespace test
