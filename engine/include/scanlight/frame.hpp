#pragma once

#include <cstddef>
#include <scanlight/cache_aligned.hpp>
#include <scanlight/color.hpp>
#include <span>
#include <vector>

namespace scanlight {

/// The most pixels along a side of a frame or a texture.
inline constexpr int max_image_size = 16384;

/// Pixels that someone else owns. Pixel (0, 0) is top left.
struct FrameView {
  Pixel* pixels = nullptr;
  int width = 0;
  int height = 0;
  int pitch = 0;  ///< Bytes from one row to the next, as in SDL. 0 means width * 4.

  [[nodiscard]] std::ptrdiff_t pixels_per_row() const { return pitch == 0 ? width : pitch / 4; }
  [[nodiscard]] Pixel* row(int y) const { return pixels + y * pixels_per_row(); }
  [[nodiscard]] Pixel pixel(int x, int y) const { return row(y)[x]; }
};

/// Throws Error unless the view's size, pitch and pointer make sense together.
void validate(FrameView frame);

/// A frame that owns its pixels. It starts transparent black.
class Framebuffer {
 public:
  Framebuffer() = default;
  Framebuffer(int width, int height);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }

  /// Throws Error outside the frame.
  [[nodiscard]] Pixel pixel(int x, int y) const;

  /// Every pixel, row by row from the top.
  [[nodiscard]] std::span<const Pixel> pixels() const { return pixels_; }
  [[nodiscard]] std::span<Pixel> pixels() { return pixels_; }

  operator FrameView() { return {pixels_.data(), width_, height_, width_ * 4}; }

  bool operator==(const Framebuffer&) const = default;

 private:
  int width_ = 0;
  int height_ = 0;
  std::vector<Pixel, CacheAligned<Pixel>> pixels_;
};

}  // namespace scanlight
