#pragma once

// Seeded random numbers, with many awkward ones among them.

#include <algorithm>
#include <bit>
#include <cmath>

#include "lanes/operations.hpp"
#include "support/random.hpp"

namespace test {

inline int random_bits(Random& random) {
  const int high = random.integer(0, 0xFFFF);
  return high << 16 | random.integer(0, 0xFFFF);
}

/// Half of them come from a short list, so that each pair from it meets many times.
inline int awkward_int(Random& random) {
  using Limits = std::numeric_limits<int>;
  constexpr std::array list{0,          1,           -1,        255,           256,
                            0x00FF00FF, ~0x00FF00FF, 0x1000001, Limits::max(), Limits::min()};
  return random.chance(0.5f) ? list[random.integer(0, list.size() - 1)] : random_bits(random);
}

inline float awkward_float(Random& random) {
  using Limits = std::numeric_limits<float>;
  constexpr std::array list{0.0f,
                            Limits::denorm_min(),
                            1e-40f,
                            Limits::min(),
                            0.5f,
                            1.0f,
                            8388607.5f,
                            0x1p31f,
                            Limits::max(),
                            Limits::infinity(),
                            Limits::quiet_NaN()};
  if (random.chance(0.5f)) {
    const float size = list[random.integer(0, list.size() - 1)];
    return random.chance(0.5f) ? size : -size;
  }
  const float value =
      random.chance(0.5f) ? random.number(-4, 4) : std::bit_cast<float>(random_bits(random));
  return std::isnan(value) ? Limits::quiet_NaN() : value;  // arithmetic makes no signalling ones
}

inline Operands random_operands(Random& random) {
  Operands in;
  for (int lane = 0; lane < most_lanes; ++lane) {
    for (Row<float>* row : {&in.x, &in.y, &in.z, &in.number}) (*row)[lane] = awkward_float(random);
    for (Row<int>* row : {&in.i, &in.j, &in.k, &in.l}) (*row)[lane] = awkward_int(random);
    for (Row<int>* row : {&in.m, &in.n}) (*row)[lane] = random.integer(-46340, 46340);
    if (std::isnan(in.number[lane])) in.number[lane] = 0;
    in.unit[lane] = std::clamp(random.number(-0.02f, 1.02f), 0.0f, 1.0f);
    in.exponent[lane] = random.chance(0.1f) ? static_cast<float>(random.integer(-252, 254)) / 2
                                            : random.number(-126, 127);
    const float octaves =
        random.chance(0.5f) ? 125 : std::exp2(random.number(-20, 1));  // often near 1
    in.positive[lane] = std::exp2(random.number(-octaves, octaves));
  }
  for (int& entry : in.table) entry = random_bits(random);
  return in;
}

inline const std::vector<Operands>& many_operands() {
  static const std::vector<Operands> operands = [] {
    Random random{1};
    std::vector<Operands> made(1000);
    for (Operands& in : made) in = random_operands(random);
    return made;
  }();
  return operands;
}

}  // namespace test
