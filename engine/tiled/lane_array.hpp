#pragma once

#include <array>
#include <new>

#include "lanes/lanes.hpp"

SCANLIGHT_BEGIN_TARGET

/// Memory that vectors load and store, aligned so that none of them straddles two cache lines.
template <class T, int Size = lane_count>
struct alignas(64) LaneArray : std::array<T, Size> {};

/// The same for a std::vector.
template <class T>
struct CacheAligned {
  using value_type = T;

  CacheAligned() = default;
  template <class Other>
  explicit CacheAligned(CacheAligned<Other> /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{64}));
  }
  void deallocate(T* memory, std::size_t /*count*/) {
    ::operator delete(memory, std::align_val_t{64});
  }
  bool operator==(const CacheAligned&) const = default;
};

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
