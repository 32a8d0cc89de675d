#include <algorithm>
#include <scanlight/overlay.hpp>

#include "pipeline/blending.hpp"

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

void fill_rectangle(FrameView frame, Rectangle area, Color color, float opacity) {
  const FrameView part = subframe(frame, area);
  const float alpha = plain::clamp(opacity, 0.0f, 1.0f);
  const plain::Rgba<float> paint{plain::saturate(plain::splat<float>(color)) * alpha, alpha};
  for (int y = 0; y < part.height; ++y) {
    for (Pixel& pixel : std::span{part.row(y), part.row(y) + part.width}) {
      pixel = static_cast<Pixel>(
          plain::pack(plain::over(paint, plain::unpack(static_cast<int>(pixel)))));
    }
  }
}

}  // namespace scanlight
