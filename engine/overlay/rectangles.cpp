#include <algorithm>
#include <scanlight/overlay.hpp>

#include "effects/blending.hpp"
#include "overlay/font.hpp"

namespace scanlight {

FrameView subframe(FrameView frame, Rectangle area) {
  validate(frame);
  const auto within = [](std::int64_t value, int size) {
    return static_cast<int>(std::clamp<std::int64_t>(value, 0, size));
  };
  const int left = within(area.x, frame.width),
            right = within(std::int64_t{area.x} + area.width, frame.width);
  const int top = within(area.y, frame.height),
            bottom = within(std::int64_t{area.y} + area.height, frame.height);
  if (left >= right || top >= bottom) return {};
  return {frame.row(top) + left, right - left, bottom - top,
          static_cast<int>(frame.pixels_per_row() * 4)};
}

void copy_scaled(FrameView from, FrameView to) {
  validate(from);
  validate(to);
  if (from.width == 0 || from.height == 0 || to.width == 0) return;
  const auto source_of = [](int place, int from_size, int to_size) {
    return (2 * place + 1) * from_size / (2 * to_size);
  };
  for (int y = 0; y < to.height; ++y) {
    const int row = source_of(y, from.height, to.height);
    if (y > 0 && row == source_of(y - 1, from.height, to.height)) {
      std::copy_n(to.row(y - 1), to.width, to.row(y));
      continue;
    }
    for (int x = 0; x < to.width; ++x)
      to.row(y)[x] = from.pixel(source_of(x, from.width, to.width), row);
  }
}

void paint_over(Pixel& pixel, Color color, float opacity) {
  const float alpha = plain::clamp(opacity, 0.0f, 1.0f);
  const plain::Rgba<float> paint{plain::saturate(plain::splat<float>(color)) * alpha, alpha};
  pixel =
      static_cast<Pixel>(plain::pack(plain::over(paint, plain::unpack(static_cast<int>(pixel)))));
}

void fill_rectangle(FrameView frame, Rectangle area, Color color, float opacity) {
  const FrameView part = subframe(frame, area);
  for (int y = 0; y < part.height; ++y) {
    for (Pixel& pixel : std::span{part.row(y), part.row(y) + part.width})
      paint_over(pixel, color, opacity);
  }
}

}  // namespace scanlight
