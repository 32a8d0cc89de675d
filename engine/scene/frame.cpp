#include <scanlight/error.hpp>
#include <scanlight/frame.hpp>
#include <string>

#include "support/validation.hpp"

namespace scanlight {

void validate(FrameView frame) {
  require_size("the frame", frame.width, frame.height, 0);
  if (frame.width == 0 || frame.height == 0) return;
  if (frame.pixels == nullptr)
    throw Error{"frame.pixels is null; point it at width * height pixels"};
  if (frame.pitch != 0 && (frame.pitch < frame.width * 4 || frame.pitch % 4 != 0)) {
    throw Error{"frame.pitch is " + std::to_string(frame.pitch) +
                "; it counts bytes, so it must be a multiple of 4 and at least " +
                std::to_string(frame.width * 4)};
  }
}

Framebuffer::Framebuffer(int width, int height) : width_{width}, height_{height} {
  require_size("the frame", width, height, 0);
  pixels_.resize(static_cast<std::size_t>(width) * height);
}

Pixel Framebuffer::pixel(int x, int y) const {
  require_range("the pixel's x", x, 0, width_ - 1);
  require_range("the pixel's y", y, 0, height_ - 1);
  return pixels_[static_cast<std::size_t>(y) * width_ + x];
}

}  // namespace scanlight
