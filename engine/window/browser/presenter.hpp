#pragma once

#include <scanlight/window.hpp>

#include "window/sdl.hpp"

namespace scanlight {

/// Gets pixels into the page's canvas. SDL's own way to that takes two more passes over them, one
/// of which is in JavaScript.
class Presenter {
 public:
  explicit Presenter(SDL_Window* /*window*/) {}

  /// If it is smaller than the canvas, the browser stretches it.
  [[nodiscard]] FrameView frame(glm::ivec2 size);
  void present();
  [[nodiscard]] glm::ivec2 window_pixels() const;

 private:
  Framebuffer own_;
  bool drawn_ = false;
};

}  // namespace scanlight
