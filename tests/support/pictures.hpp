#pragma once

// Small scenes, and ways to look at what they give.

#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <scanlight/scanlight.hpp>
#include <vector>

namespace sl = scanlight;

namespace test {

inline constexpr sl::Pixel black = 0xFF000000;
inline constexpr sl::Pixel white = 0xFFFFFFFF;
inline constexpr sl::Pixel red = 0xFFFF0000;
inline constexpr sl::Pixel green = 0xFF00FF00;
inline constexpr sl::Pixel blue = 0xFF0000FF;

/// The same numbers with every standard library, which the standard distributions don't give.
class Random {
 public:
  explicit Random(unsigned seed) : engine_{seed} {}

  int integer(int low, int high) {
    return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1));
  }
  float number(float low = 0, float high = 1) {
    return low + (high - low) * static_cast<float>(engine_() >> 8) * 0x1p-24f;
  }
  glm::vec3 vector(float low = -1, float high = 1) {
    return {number(low, high), number(low, high), number(low, high)};
  }
  bool chance(float probability) { return number() < probability; }

 private:
  std::mt19937 engine_;
};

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

inline glm::mat4 scaled(glm::vec3 factors) { return glm::scale(glm::mat4{1}, factors); }
inline glm::mat4 turned(float degrees, glm::vec3 axis) {
  return glm::rotate(glm::mat4{1}, glm::radians(degrees), axis);
}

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
