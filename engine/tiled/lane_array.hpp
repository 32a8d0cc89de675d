#pragma once

#include <array>

#include "lanes/lanes.hpp"

SCANLIGHT_BEGIN_TARGET

/// Memory that vectors load and store, aligned so that none of them straddles two cache lines.
template <class T, int Size = lane_count>
struct alignas(64) LaneArray : std::array<T, Size> {};

/// A vector's lanes, to be read one at a time.
template <class Number>
SCANLIGHT_INLINE auto spill(Number value) {
  LaneArray<std::conditional_t<std::is_same_v<Number, IntOf<Number>>, int, float>, lanes_in<Number>>
      lanes;
  store(value, lanes.data());
  return lanes;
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
