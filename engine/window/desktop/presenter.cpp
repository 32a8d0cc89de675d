#include "window/desktop/presenter.hpp"

#include <algorithm>
#include <string_view>

namespace scanlight {
namespace {

bool is_our_format(const SDL_Surface& surface) {
  return surface.format->format == SDL_PIXELFORMAT_ARGB8888 ||
         surface.format->format == SDL_PIXELFORMAT_RGB888;
}

}  // namespace

Presenter::Presenter(SDL_Window* window) : window_{window} {
  // Left to itself, SDL fakes the surface with OpenGL, which takes 20 ms a frame without a GPU.
  SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  // On macOS the surface is always faked, and has none of a Retina display's extra pixels.
  const bool may_have_surface = std::string_view{SDL_GetCurrentVideoDriver()} != "cocoa";
  if (may_have_surface && SDL_GetWindowSurface(window) != nullptr) return;
  renderer_.reset(SDL_CreateRenderer(window, -1, 0));
  if (!renderer_) throw_sdl_error("draw into the window");
}

glm::ivec2 Presenter::window_pixels() const {
  glm::ivec2 size{0};
  if (renderer_) {
    SDL_GetRendererOutputSize(renderer_.get(), &size.x, &size.y);
  } else if (const SDL_Surface* surface = SDL_GetWindowSurface(window_)) {
    size = {surface->w, surface->h};
  }
  // A minimised window can have no size at all.
  return {std::clamp(size.x, 1, max_image_size), std::clamp(size.y, 1, max_image_size)};
}

FrameView Presenter::frame(glm::ivec2 size) {
  // A resize replaces the surface, so it is fetched anew each time.
  const SDL_Surface* surface = renderer_ ? nullptr : SDL_GetWindowSurface(window_);
  if (surface != nullptr && size == glm::ivec2{surface->w, surface->h} && is_our_format(*surface)) {
    own_ = {};
    return {static_cast<Pixel*>(surface->pixels), size.x, size.y, surface->pitch};
  }
  if (own_.width() != size.x || own_.height() != size.y) {
    own_ = {size.x, size.y};
    texture_.reset();
  }
  return own_;
}

void Presenter::copy_to(SDL_Surface& surface) {
  const FrameView own = own_;
  const bool same_format = is_our_format(surface);
  const SdlPointer<SDL_Surface> source{
      SDL_CreateRGBSurfaceWithFormatFrom(
          own.pixels, own.width, own.height, 32, own.pitch,
          same_format ? surface.format->format : Uint32{SDL_PIXELFORMAT_RGB888}),
      SDL_FreeSurface};
  if (same_format) {
    SDL_SoftStretchLinear(source.get(), nullptr, &surface, nullptr);
  } else {
    SDL_BlitScaled(source.get(), nullptr, &surface, nullptr);
  }
}

void Presenter::present() {
  const FrameView own = own_;
  if (!renderer_) {
    SDL_Surface* surface = SDL_GetWindowSurface(window_);
    if (surface != nullptr && own.width > 0) copy_to(*surface);
    SDL_UpdateWindowSurface(window_);
    return;
  }
  if (own.width == 0) return;
  if (!texture_)
    texture_.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888,
                                     SDL_TEXTUREACCESS_STREAMING, own.width, own.height));
  if (!texture_) throw_sdl_error("draw into the window");
  SDL_SetTextureScaleMode(texture_.get(), SDL_ScaleModeLinear);
  SDL_UpdateTexture(texture_.get(), nullptr, own.pixels, own.pitch);
  SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, nullptr);
  SDL_RenderPresent(renderer_.get());
}

}  // namespace scanlight
