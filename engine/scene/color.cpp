#include <scanlight/color.hpp>

#include "lanes/pixel.hpp"

namespace scanlight {

Pixel to_pixel(Color color, float alpha) {
  return static_cast<Pixel>(plain::pack<float>(
      {plain::saturate(plain::splat<float>(color)), plain::clamp(alpha, 0.0f, 1.0f)}));
}

Pixel with_straight_alpha(Pixel premultiplied) {
  const plain::Rgba<float> value = plain::unpack(static_cast<int>(premultiplied));
  return value.alpha == 0 ? 0 : to_pixel(to_glm(plain::straight(value)), value.alpha);
}

Color linear_from_srgb(Color srgb) {
  return {plain::decode_srgb(srgb.r), plain::decode_srgb(srgb.g), plain::decode_srgb(srgb.b)};
}

Color srgb_from_linear(Color linear) {
  return {plain::encode_srgb(linear.r), plain::encode_srgb(linear.g), plain::encode_srgb(linear.b)};
}

}  // namespace scanlight
