#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <glm/vec3.hpp>
#include <limits>
#include <random>
#include <span>

namespace test {

/// The same numbers with every standard library, which the standard distributions don't give.
/// Compilers differ in the order of a call's arguments, so draw only once in each expression, or
/// within braces.
class Random {
 public:
  /// `wildness` is the share of numbers that ignore their range, and are NaN, huge or tiny.
  explicit Random(unsigned seed, float wildness = 0) : engine_{seed}, wildness_{wildness} {}

  /// A fuzzer's bytes decide the first draws.
  void follow(std::span<const std::uint8_t> script) { script_ = script; }

  int integer(int low, int high) {
    return low + static_cast<int>(next() % static_cast<unsigned>(high - low + 1));
  }
  float number(float low = 0, float high = 1) {
    if (wildness_ > 0 && chance(wildness_)) return wild_number();
    return low + (high - low) * fraction();
  }
  glm::vec3 vector(float low = -1, float high = 1) {
    return {number(low, high), number(low, high), number(low, high)};
  }
  bool chance(float probability) { return fraction() < probability; }

 private:
  std::uint32_t next() {
    auto value = static_cast<std::uint32_t>(engine_());
    if (script_.size() < sizeof value) return value;
    std::memcpy(&value, script_.data(), sizeof value);
    script_ = script_.subspan(sizeof value);
    return value;
  }

  float fraction() { return static_cast<float>(next() >> 8) * 0x1p-24f; }

  float wild_number() {
    using Limits = std::numeric_limits<float>;
    constexpr std::array sizes{0.0f,
                               1e-42f,
                               1e-30f,
                               1e-12f,
                               1e7f,
                               1e12f,
                               1e30f,
                               Limits::max(),
                               Limits::infinity(),
                               Limits::quiet_NaN()};
    const float size = sizes[next() % sizes.size()];
    return chance(0.3f) ? -size : size;
  }

  std::mt19937 engine_;
  float wildness_;
  std::span<const std::uint8_t> script_;
};

}  // namespace test
