#include "navigation.hpp"

#include <algorithm>
#include <cmath>
#include <scanlight/scanlight.hpp>

namespace viewer {

namespace sl = scanlight;
using sl::Key, sl::MouseButton;

namespace {

/// Two fingers pan as they move together, and zoom as they spread.
void follow_fingers(const sl::Touch& a, const sl::Touch& b, int frame_height, sl::Camera& camera) {
  const glm::vec2 slide = (a.motion + b.motion) / (2.0f * static_cast<float>(frame_height));
  if (slide != glm::vec2{0}) sl::pan(camera, {slide.x, -slide.y});
  const float spread = glm::distance(a.position, b.position);
  const float spread_before = glm::distance(a.position - a.motion, b.position - b.motion);
  if (spread != spread_before && std::min(spread, spread_before) > 1)
    sl::zoom(camera, spread / spread_before);
}

}  // namespace

bool Navigation::update(const sl::Window& window, int frame_height, sl::Camera& camera) {
  const sl::Camera before = camera;
  const float seconds = window.frame_seconds();
  // The key that wakes the viewer finds that no time has passed, yet even a tap should move it.
  const float key_seconds = keys_held_ ? seconds : std::max(seconds, 1.0f / 60);
  const std::span<const sl::Touch> fingers = window.touches();
  if (has_mouse && fingers.size() >= 2)
    follow_fingers(fingers[0], fingers[1], frame_height, camera);
  const auto drag = [&](MouseButton button) {
    return has_mouse && fingers.size() < 2
               ? window.mouse_drag(button) / static_cast<float>(frame_height)
               : glm::vec2{0};
  };

  const glm::vec2 arrows{window.axis(Key::left, Key::right), window.axis(Key::up, Key::down)};
  const float degrees_per_height =
      window.held(Key::shift) ? 0 : 200;  // with Shift, a drag moves a light
  const glm::vec2 turn =
      drag(MouseButton::left) * degrees_per_height + arrows * key_seconds * 90.0f;
  if (turn != glm::vec2{0} && flying) sl::look_around(camera, -turn.x / 2, -turn.y / 2);
  if (turn != glm::vec2{0} && !flying) sl::orbit(camera, -turn.x, turn.y);
  if (turning) sl::orbit(camera, -30 * seconds, 0);

  const glm::vec2 slide = drag(MouseButton::right) + drag(MouseButton::middle);
  if (slide != glm::vec2{0}) sl::pan(camera, {slide.x, -slide.y});
  if (has_mouse && window.wheel() != 0) sl::zoom(camera, std::pow(1.15f, window.wheel()));

  const glm::vec3 movement{window.axis(Key::a, Key::d), window.axis(Key::q, Key::e),
                           window.axis(Key::s, Key::w)};
  const float speed =
      glm::distance(camera.position, camera.target) * (window.held(Key::shift) ? 1.5f : 0.5f);
  if (movement != glm::vec3{0}) sl::fly(camera, movement * speed * key_seconds);

  keys_held_ = movement != glm::vec3{0} || arrows != glm::vec2{0};
  return camera.position != before.position || camera.target != before.target ||
         camera.ortho_height != before.ortho_height;
}

void drag_light(sl::Light& light, const sl::Camera& camera, glm::vec2 drag) {
  const glm::mat3 light_from_view =
      light.follows_camera ? glm::mat3{1} : glm::transpose(glm::mat3{sl::view_from_world(camera)});
  const glm::vec3 pivot = light.follows_camera
                              ? glm::vec3{0, 0, -glm::distance(camera.position, camera.target)}
                              : camera.target;
  const glm::mat3 turn{glm::rotate(glm::rotate(glm::mat4{1}, 3 * drag.x, light_from_view[1]),
                                   3 * drag.y, light_from_view[0])};
  light.direction = turn * light.direction;
  light.position = pivot + turn * (light.position - pivot);
}

}  // namespace viewer
