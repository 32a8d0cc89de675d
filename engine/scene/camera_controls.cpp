#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <scanlight/camera_controls.hpp>

#include "support/components.hpp"

namespace scanlight {
namespace {

/// The camera's right, up and backward directions, in the world.
glm::mat3 axes_of(const Camera& camera) {
  return glm::transpose(glm::dmat3{view_from_world(camera)});
}

glm::vec3 up_of(const Camera& camera) {
  return camera.up == glm::vec3{0} ? glm::vec3{0, 1, 0} : unit_or_zero(camera.up);
}

/// The line from the camera to its target, turned.
glm::vec3 turned_sight(const Camera& camera, float yaw_degrees, float pitch_degrees) {
  const glm::mat3 axes = axes_of(camera);
  const float pitch =
      glm::degrees(std::asin(std::clamp(glm::dot(-axes[2], up_of(camera)), -1.0f, 1.0f)));
  const float raise =
      pitch_degrees == 0 ? 0 : std::clamp(pitch + pitch_degrees, -89.0f, 89.0f) - pitch;
  const glm::mat4 turn =
      glm::rotate(glm::rotate(glm::mat4{1}, glm::radians(yaw_degrees), up_of(camera)),
                  glm::radians(raise), axes[0]);
  return glm::mat3{turn} * (camera.target - camera.position);
}

void move_by(Camera& camera, glm::vec3 offset) {
  camera.position += offset;
  camera.target += offset;
}

}  // namespace

void orbit(Camera& camera, float yaw_degrees, float pitch_degrees) {
  camera.position = camera.target - turned_sight(camera, yaw_degrees, -pitch_degrees);
}

void look_around(Camera& camera, float yaw_degrees, float pitch_degrees) {
  camera.target = camera.position + turned_sight(camera, yaw_degrees, pitch_degrees);
}

void fly(Camera& camera, glm::vec3 movement) {
  move_by(camera, axes_of(camera) * (movement * glm::vec3{1, 1, -1}));
}

void walk(Camera& camera, glm::vec3 movement) {
  const glm::vec3 right = axes_of(camera)[0];
  move_by(camera, glm::mat3{right, up_of(camera), glm::cross(up_of(camera), right)} * movement);
}

void pan(Camera& camera, glm::vec2 shift) {
  const float distance = glm::distance(camera.position, camera.target);
  const float height = camera.ortho_height > 0
                           ? camera.ortho_height
                           : 2 * distance * std::tan(glm::radians(camera.fov_degrees) / 2);
  fly(camera, {-shift * height, 0});
}

void zoom(Camera& camera, float factor) {
  if (camera.ortho_height > 0) {
    camera.ortho_height = std::clamp(camera.ortho_height / factor, 1e-20f, 1e20f);
    return;
  }
  // Too close, and rounding would lose the direction for good.
  const glm::vec3 offset = (camera.position - camera.target) / factor;
  const float distance = largest_of(glm::abs(offset));
  if (factor > 1 ? distance > std::max(largest_of(glm::abs(camera.target)) * 1e-5f, 1e-18f)
                 : distance < 1e18f)
    camera.position = camera.target + offset;
}

}  // namespace scanlight
