#pragma once

#include <cstdlib>
#include <glm/vec2.hpp>
#include <memory>
#include <scanlight/frame.hpp>
#include <string>
#include <string_view>

namespace scanlight {

/// Like a vector, but it can take over stb_image's memory, and a large image need not be copied.
class Pixels {
 public:
  using value_type = Pixel;

  Pixels() = default;
  Pixels(Pixel* from_malloc, std::size_t size) : data_{from_malloc}, size_{size} {}

  /// If the size changes, the contents are lost.
  void resize(std::size_t size);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Pixel* data() { return data_.get(); }
  [[nodiscard]] Pixel* begin() { return data(); }
  [[nodiscard]] Pixel* end() { return data() + size_; }
  Pixel& operator[](std::size_t index) { return data()[index]; }

 private:
  struct Free {
    void operator()(Pixel* memory) const { std::free(memory); }
  };
  std::unique_ptr<Pixel, Free> data_;
  std::size_t size_ = 0;
};

/// With straight alpha.
struct Image {
  int width = 0;
  int height = 0;
  Pixels pixels;
};

/// Throws Error unless a frame or a texture can have this size.
void check_image_size(glm::ivec2 size);

/// What an image's header says; zero if it has none.
[[nodiscard]] glm::ivec2 claimed_size(std::string_view bytes);

/// Throws Error with only the cause.
[[nodiscard]] Image decode_image(std::string_view bytes);

[[nodiscard]] std::string encode_png(FrameView frame);

/// PPM has no alpha, so the frame is shown over black.
[[nodiscard]] std::string encode_ppm(FrameView frame);

}  // namespace scanlight
