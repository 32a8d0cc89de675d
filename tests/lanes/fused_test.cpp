#include "lanes/fused.hpp"

#include <doctest/doctest.h>

#include <limits>
#include <random>

using scanlight::fused_by_doubles;

TEST_CASE("a fused multiply-add from doubles rounds only once") {
  // 641 * 6700417 is 2^32 + 1, so this is 1 + 2^-24 + 2^-56: just past the middle of two floats.
  // A double can't hold the last term, and a second rounding would then go down to 1.
  CHECK(fused_by_doubles(0x1p-28f * 641, 0x1p-28f * 6700417, 1) == 1 + 0x1p-23f);
  CHECK(fused_by_doubles(0x1p-28f * -641, 0x1p-28f * 6700417, -1) == -1 - 0x1p-23f);
  CHECK(fused_by_doubles(0x1p-12f, 0x1p-12f, 1) == 1);
  CHECK(fused_by_doubles(1 + 0x1p-23f, 1 - 0x1p-23f, -1) == -0x1p-46f);
  constexpr float infinity = std::numeric_limits<float>::infinity();
  CHECK(fused_by_doubles(2, infinity, 1) == infinity);
}

#ifdef __GLIBC__
TEST_CASE("a fused multiply-add from doubles agrees with the C library's") {
  std::mt19937 random{5};
  const auto any_float = [&] { return std::bit_cast<float>(static_cast<std::uint32_t>(random())); };
  int wrong = 0;
  for (int i = 0; i < 1000000; ++i) {
    const float a = any_float(), b = any_float();
    const float c = i % 2 == 0 ? any_float() : std::ldexp(-a * b, i % 61 - 30);
    const float ours = fused_by_doubles(a, b, c), theirs = std::fma(a, b, c);
    wrong += ours == theirs || (std::isnan(ours) && std::isnan(theirs)) ? 0 : 1;
  }
  CHECK(wrong == 0);
}
#endif
