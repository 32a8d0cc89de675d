#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace scanlight {

/// a * b + c, rounded once, without the CPU's help.
///
/// A double holds the product exactly. The sum is rounded, and rounding that again to a float could
/// go the wrong way at a tie. So if the sum lost anything, its last bit is made odd, which no tie's
/// is (Boldo and Melquiond's "rounding to odd").
inline float fused_by_doubles(float a, float b, float c) {
  const double product = double{a} * b, sum = product + c;
  const double c_part = sum - product;
  const double lost = (product - (sum - c_part)) + (c - c_part);
  auto bits = std::bit_cast<std::int64_t>(sum);
  if (std::abs(lost) > 0 && bits % 2 == 0) bits += (lost > 0) == (sum > 0) ? 1 : -1;
  return static_cast<float>(std::bit_cast<double>(bits));
}

}  // namespace scanlight
