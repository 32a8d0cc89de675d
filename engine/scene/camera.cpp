#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <scanlight/camera.hpp>

namespace scanlight {
namespace {

/// A camera that sits on its target looks down -Z.
glm::dvec3 forward_of(const Camera& camera) {
  const glm::dvec3 sight = glm::dvec3{camera.target} - glm::dvec3{camera.position};
  return sight == glm::dvec3{0} ? glm::dvec3{0, 0, -1} : glm::normalize(sight);
}

/// How much of view space one pixel covers at a distance.
glm::dvec2 pixel_size(const Camera& camera, glm::vec2 frame_size, double distance) {
  const double height = camera.ortho_height > 0
                            ? camera.ortho_height
                            : 2 * distance * std::tan(glm::radians(double{camera.fov_degrees}) / 2);
  return glm::dvec2{height, -height} / double{frame_size.y};
}

}  // namespace

glm::dmat4 view_from_world(const Camera& camera) {
  const glm::dvec3 forward = forward_of(camera);
  glm::dvec3 up = camera.up;
  if (glm::length(glm::cross(forward, up)) <= 1e-9 * glm::length(up)) {
    // Looking along `up` leaves the roll open. Straight down, as on a map, -Z is at the top.
    up = std::abs(forward.y) > 0.7 ? glm::dvec3{0, 0, forward.y} : glm::dvec3{0, 1, 0};
  }
  return glm::translate(glm::lookAtRH(glm::dvec3{0}, forward, up), -glm::dvec3{camera.position});
}

std::optional<glm::vec3> world_to_screen(const Camera& camera, glm::vec2 frame_size,
                                         glm::vec3 point) {
  const glm::dvec3 seen = view_from_world(camera) * glm::dvec4{point, 1};
  if (!(-seen.z >= camera.near_plane)) return std::nullopt;
  return glm::vec3{
      glm::dvec2{seen} / pixel_size(camera, frame_size, -seen.z) + glm::dvec2{frame_size} / 2.0,
      -seen.z};
}

glm::vec3 screen_to_world(const Camera& camera, glm::vec2 frame_size, glm::vec2 position,
                          float distance) {
  const glm::dvec3 seen{
      glm::dvec2{position - frame_size / 2.0f} * pixel_size(camera, frame_size, distance),
      -distance};
  return glm::dvec3{camera.position} + seen * glm::dmat3{view_from_world(camera)};
}

Camera screen_camera(int width, int height) {
  const glm::vec2 middle = glm::vec2{width, -height} / 2.0f;
  return {.position = {middle, 0},
          .target = {middle, -1},
          .ortho_height = static_cast<float>(height),
          .near_plane = -1000,
          .far_plane = 1000};
}

Camera fit_camera(Camera camera, const Bounds& bounds, float aspect) {
  if (bounds.empty()) return camera;
  constexpr double fill = 0.92;
  const glm::dvec3 center = bounds.center();
  const glm::dvec3 forward = forward_of(camera);
  const glm::dmat3 rotation{view_from_world(camera)};
  // A single point has no size to fit.
  const double reach = glm::length(glm::dvec3{bounds.half_size()});
  const double radius = reach > 0 ? reach : std::max(1.0, glm::length(center) * 1e-3);

  const double slope = std::tan(glm::radians(double{camera.fov_degrees}) / 2) * fill;
  double distance = 1.1 * radius;
  double half_height = radius * 1e-3;
  for (int i = 0; i < 8; ++i) {
    const glm::dvec3 corner = rotation * (glm::dvec3{bounds.corner(i)} - center);
    const double needed = std::max(std::abs(corner.y), std::abs(corner.x) / aspect);
    distance = std::max(distance, corner.z + needed / slope);
    half_height = std::max(half_height, needed / fill);
  }

  if (camera.ortho_height > 0) camera.ortho_height = static_cast<float>(2 * half_height);
  camera.target = center;
  camera.position = center - forward * distance;
  camera.near_plane = static_cast<float>(std::max(radius * 1e-3, 1e-29));
  return camera;
}

}  // namespace scanlight
