#pragma once

#include <scanlight/camera.hpp>
#include <scanlight/window.hpp>

namespace viewer {

/// The mouse and the keys that move the camera.
class Navigation {
 public:
  /// Returns whether the camera moved.
  bool update(const scanlight::Window& window, int frame_height, scanlight::Camera& camera);

  /// The camera will move again without any new input.
  [[nodiscard]] bool in_motion() const { return turning || keys_held_; }

  bool turning = false;  ///< The turntable.
  bool flying = false;   ///< Dragging turns the camera where it stands instead of orbiting.

 private:
  bool keys_held_ = false;
};

}  // namespace viewer
