#include "window/browser/presenter.hpp"

#include <wasm_simd128.h>

#include <glm/common.hpp>
#include <utility>

#include "window/browser/page.hpp"

namespace scanlight {
namespace {

/// A canvas has red where a Pixel has blue. Like a desktop's window, it shows no alpha.
void to_canvas_order(std::span<Pixel> pixels) {
  const auto convert = [](v128_t four) {
    return wasm_v128_or(
        wasm_i8x16_shuffle(four, four, 2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15),
        wasm_u32x4_const_splat(0xFF000000));
  };
  std::size_t i = 0;
  for (; i + 4 <= pixels.size(); i += 4)
    wasm_v128_store(&pixels[i], convert(wasm_v128_load(&pixels[i])));
  for (; i < pixels.size(); ++i)
    pixels[i] = wasm_u32x4_extract_lane(convert(wasm_u32x4_splat(pixels[i])), 0);
}

}  // namespace

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): as on a desktop
glm::ivec2 Presenter::window_pixels() const {
  return glm::clamp(page::canvas_pixels(), 1, max_image_size);
}

FrameView Presenter::frame(glm::ivec2 size) {
  if (own_.width() != size.x || own_.height() != size.y) own_ = {size.x, size.y};
  drawn_ = true;
  return own_;
}

void Presenter::present() {
  if (!std::exchange(drawn_, false)) return;  // the canvas has these pixels already
  to_canvas_order(own_.pixels());
  page::show(own_);
}

}  // namespace scanlight
