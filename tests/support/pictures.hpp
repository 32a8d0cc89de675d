#pragma once

// Small scenes, and ways to look at what they give.

#include <doctest/doctest.h>

#include <algorithm>
#include <scanlight/scanlight.hpp>
#include <vector>

#include "support/random.hpp"
#include "support/transforms.hpp"

namespace sl = scanlight;

namespace test {

inline constexpr sl::Pixel black = 0xFF000000;
inline constexpr sl::Pixel white = 0xFFFFFFFF;
inline constexpr sl::Pixel red = 0xFFFF0000;
inline constexpr sl::Pixel green = 0xFF00FF00;
inline constexpr sl::Pixel blue = 0xFF0000FF;

/// Draws with both drivers, checks that they agree, and returns the picture.
sl::Framebuffer render(const sl::Scene& scene, int width, int height);

/// Black, with no light at all.
sl::Scene dark_scene();

/// A dark scene in which world (x, -y) is the screen's (x, y), and greater z is nearer.
sl::Scene screen_scene(int width, int height);

inline sl::Material unlit(sl::Color color) {
  return {.diffuse = color, .unlit = true, .two_sided = true};
}

/// Facing +Z, with texture coordinates.
sl::MeshData rectangle(glm::vec2 lower, glm::vec2 upper, float z = 0);

inline glm::ivec3 rgb(sl::Pixel pixel) {
  return {pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255};
}

inline int count(const sl::Framebuffer& image, sl::Pixel pixel) {
  return static_cast<int>(std::count(image.pixels().begin(), image.pixels().end(), pixel));
}

/// The largest difference in any channel of any pixel.
int difference(const sl::Framebuffer& a, const sl::Framebuffer& b);

/// In levels, between a pixel and a colour from 0 to 1.
float distance(sl::Pixel pixel, sl::Color color);

}  // namespace test

template <>
struct doctest::StringMaker<glm::ivec3> {
  static String convert(glm::ivec3 v) {
    return toString(v.x) + ", " + toString(v.y) + ", " + toString(v.z);
  }
};
