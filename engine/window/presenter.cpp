#include "window/presenter.hpp"

#include <algorithm>
#include <scanlight/error.hpp>
#include <string>

namespace scanlight {
namespace {

bool is_our_format(const SDL_Surface& surface) {
  return surface.format->format == SDL_PIXELFORMAT_ARGB8888 ||
         surface.format->format == SDL_PIXELFORMAT_RGB888;
}

}  // namespace

void throw_sdl_error(const char* what) {
  throw Error{std::string{"can't "} + what + ": " + SDL_GetError()};
}

Presenter::Presenter(SDL_Window* window) : window_{window} {
  // Left to itself, SDL fakes the surface with OpenGL, which takes 20 ms a frame without a GPU.
  SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  // On macOS the surface is always faked, and has none of a Retina display's extra pixels.
  const bool may_have_surface = std::string_view{SDL_GetCurrentVideoDriver()} != "cocoa";
  if (may_have_surface && SDL_GetWindowSurface(window) != nullptr) return;
  renderer_.reset(SDL_CreateRenderer(window, -1, 0));
  if (!renderer_) throw_sdl_error("draw into the window");
}

SDL_Point Presenter::size_in_pixels() const {
  SDL_Point size{0, 0};
  if (renderer_) {
    SDL_GetRendererOutputSize(renderer_.get(), &size.x, &size.y);
  } else if (const SDL_Surface* surface = SDL_GetWindowSurface(window_)) {
    size = {surface->w, surface->h};
  }
  // A minimised window can have no size at all.
  return {std::clamp(size.x, 1, max_image_size), std::clamp(size.y, 1, max_image_size)};
}

FrameView Presenter::own_frame(SDL_Point size) {
  if (own_.width() != size.x || own_.height() != size.y) {
    own_ = {size.x, size.y};
    texture_.reset();
  }
  return own_;
}

FrameView Presenter::frame() {
  const SDL_Point size = size_in_pixels();
  // A resize replaces the surface, so it is fetched anew each time.
  const SDL_Surface* surface = renderer_ ? nullptr : SDL_GetWindowSurface(window_);
  if (surface == nullptr || surface->w < 1 || surface->h < 1 || !is_our_format(*surface))
    return own_frame(size);
  own_ = {};
  return {static_cast<Pixel*>(surface->pixels), size.x, size.y, surface->pitch};
}

void Presenter::present() {
  const FrameView own = own_;
  if (!renderer_) {
    SDL_Surface* surface = SDL_GetWindowSurface(window_);
    if (surface != nullptr && own.width > 0) {
      SDL_ConvertPixels(std::min(own.width, surface->w), std::min(own.height, surface->h),
                        SDL_PIXELFORMAT_RGB888, own.pixels, own.pitch, surface->format->format,
                        surface->pixels, surface->pitch);
    }
    SDL_UpdateWindowSurface(window_);
    return;
  }
  if (own.width == 0) return;
  if (!texture_)
    texture_.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888,
                                     SDL_TEXTUREACCESS_STREAMING, own.width, own.height));
  if (!texture_) throw_sdl_error("draw into the window");
  SDL_UpdateTexture(texture_.get(), nullptr, own.pixels, own.pitch);
  SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, nullptr);
  SDL_RenderPresent(renderer_.get());
}

}  // namespace scanlight
