#pragma once

#include <array>

#include "lanes/lanes.hpp"

SCANLIGHT_BEGIN_TARGET

/// A copy of a struct of vectors, with one lane's values in every lane.
template <class Vectors>
SCANLIGHT_INLINE Vectors spread_lane(const Vectors& vectors, int lane) {
  static_assert(std::is_trivially_copyable_v<Vectors> && sizeof(Vectors) % sizeof(Ints) == 0);
  Vectors result;
  for (std::size_t offset = 0; offset < sizeof(Vectors); offset += sizeof(Ints)) {
    int value = 0;
    std::memcpy(&value, reinterpret_cast<const char*>(&vectors) + offset + lane * sizeof value,
                sizeof value);
    const Ints spread = value;
    std::memcpy(reinterpret_cast<char*>(&result) + offset, &spread, sizeof spread);
  }
  return result;
}

/// A list that takes the chosen lanes of one vector after another.
template <int Capacity>
struct LaneList {
  LaneArray<int, Capacity + lane_count> items;
  int size;

  SCANLIGHT_INLINE void add(Bools chosen, Ints values) {
    store_chosen(chosen, values, items.data() + size);
    size += count_true(chosen);
  }
};

SCANLIGHT_END_TARGET
