#pragma once

#include <scanlight/window.hpp>

#include "window/sdl.hpp"

namespace scanlight {

/// Gets pixels into a window.
///
/// Where the system has a framebuffer of its own, as X11 and Windows do, drawing straight into it
/// is far quicker than any texture upload. Elsewhere the frame goes through a streaming texture.
/// SDL does not allow both on one window.
class Presenter {
 public:
  explicit Presenter(SDL_Window* window);

  /// If it is smaller than the window, it is stretched when it is presented.
  [[nodiscard]] FrameView frame(glm::ivec2 size);
  void present();
  [[nodiscard]] glm::ivec2 window_pixels() const;

 private:
  void copy_to(SDL_Surface& surface);

  SDL_Window* window_;
  SdlPointer<SDL_Renderer> renderer_{nullptr, SDL_DestroyRenderer};
  SdlPointer<SDL_Texture> texture_{nullptr, SDL_DestroyTexture};
  Framebuffer own_;  // used unless the window's pixels are of the frame's size and format
};

}  // namespace scanlight
