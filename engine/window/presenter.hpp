#pragma once

#include <SDL.h>

#include <memory>
#include <scanlight/frame.hpp>

namespace scanlight {

template <class T>
using SdlPointer = std::unique_ptr<T, void (*)(T*)>;

/// Throws an Error with SDL's reason.
[[noreturn]] void throw_sdl_error(const char* what);

/// Gets pixels into a window.
///
/// Where the system has a framebuffer of its own, as X11 and Windows do, drawing straight into it
/// is far quicker than any texture upload. Elsewhere the frame goes through a streaming texture.
/// SDL does not allow both on one window.
class Presenter {
 public:
  explicit Presenter(SDL_Window* window);

  [[nodiscard]] FrameView frame();
  void present();
  [[nodiscard]] SDL_Point size_in_pixels() const;

 private:
  [[nodiscard]] FrameView own_frame(SDL_Point size);

  SDL_Window* window_;
  SdlPointer<SDL_Renderer> renderer_{nullptr, SDL_DestroyRenderer};
  SdlPointer<SDL_Texture> texture_{nullptr, SDL_DestroyTexture};
  Framebuffer own_;  // used unless the window's pixels are in our format
};

}  // namespace scanlight
