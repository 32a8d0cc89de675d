#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <scanlight/glm_layout.hpp>

namespace scanlight {

/// Red, green and blue as display (sRGB) values, 0 to 1. A light may be brighter than 1.
using Color = glm::vec3;

/// 0xAARRGGBB. Frames hold premultiplied alpha; textures and files hold straight alpha.
using Pixel = std::uint32_t;

/// With straight alpha, as a texture wants it.
[[nodiscard]] Pixel to_pixel(Color color, float alpha = 1);

/// Undoes a frame's premultiplication.
[[nodiscard]] Pixel with_straight_alpha(Pixel premultiplied);

/// The amount of light that a display value stands for.
[[nodiscard]] Color linear_from_srgb(Color srgb);

/// The display value for an amount of light.
[[nodiscard]] Color srgb_from_linear(Color linear);

}  // namespace scanlight
