#pragma once

#include <scanlight/camera.hpp>
#include <scanlight/light.hpp>
#include <scanlight/window.hpp>

namespace viewer {

/// The mouse, the fingers and the keys that move the camera.
class Navigation {
 public:
  /// Returns whether the camera moved.
  bool update(const scanlight::Window& window, int frame_height, scanlight::Camera& camera);

  /// The camera will move again without any new input.
  [[nodiscard]] bool in_motion() const { return turning || keys_held_; }

  bool turning = false;  ///< The turntable.
  bool flying = false;   ///< Dragging turns the camera where it stands instead of orbiting.

  bool has_mouse = true;  ///< False while the bar or the panel is using it.

 private:
  bool keys_held_ = false;
};

/// Swings a light around what the camera looks at. `drag` is in shares of the frame's height.
void drag_light(scanlight::Light& light, const scanlight::Camera& camera, glm::vec2 drag);

}  // namespace viewer
