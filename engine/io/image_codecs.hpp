#pragma once

#include <glm/vec2.hpp>
#include <scanlight/frame.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace scanlight {

/// With straight alpha.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;
};

/// What an image's header says; zero if it has none.
[[nodiscard]] glm::ivec2 claimed_size(std::string_view bytes);

/// Throws Error with only the cause.
[[nodiscard]] Image decode_image(std::string_view bytes);

[[nodiscard]] std::string encode_png(FrameView frame);

/// PPM has no alpha, so the frame is shown over black.
[[nodiscard]] std::string encode_ppm(FrameView frame);

}  // namespace scanlight
