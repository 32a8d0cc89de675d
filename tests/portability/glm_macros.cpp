// Compiled with GLM macros that the library is compiled without. Vectors, quaternions and matrices
// must still reach the library and come back.

#include <scanlight/scanlight.hpp>

namespace sl = scanlight;

int main() {
  const sl::Model arm{{}, {}, {.nodes = {{"shoulder"}, {"hand", 0, {{2, 0, 0}}}}}};
  sl::Pose pose = arm.rest_pose();
  pose[0].rotation = glm::angleAxis(glm::radians(90.0f), glm::vec3{0, 0, 1});

  // A quarter turn about Z takes X to Y.
  sl::Scene scene;
  scene.add_line({0, 1, 0}, arm.node_transform(pose, "hand")[3]);
  const sl::Bounds bounds = scene.bounds();
  const float error = glm::distance(bounds.lower, glm::vec3{0, 1, 0}) +
                      glm::distance(bounds.upper, glm::vec3{0, 2, 0});
  return error < 1e-5f ? 0 : 1;
}
