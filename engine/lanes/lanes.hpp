#pragma once

// Lane types for this build, and the few helpers that read the same for one lane and for many.

#include <hwy/base.h>
#include <hwy/cache_control.h>

#include <array>
#include <span>
#include <type_traits>

#include "lanes/one_lane_memory.hpp"
#ifdef SCANLIGHT_WIDE
#include "lanes/wide_memory.hpp"
#endif

SCANLIGHT_BEGIN_TARGET

using Ints = IntOf<Floats>;
using Bools = BoolOf<Floats>;
using BlockInts = IntOf<BlockFloats>;
using BlockBools = BoolOf<BlockFloats>;

template <class Number, class Limit>
SCANLIGHT_INLINE Number clamp(Number value, Limit low, Limit high) {
  return min(max(value, low), high);
}

/// Adding 1.5 * 2^23 pushes the fraction out of a float and leaves the nearest integer in its low
/// bits, the same way on every CPU. Right for magnitudes below 2^22.
inline constexpr float rounding_constant = 12582912.0f;

template <class Float>
SCANLIGHT_INLINE IntOf<Float> nearest_int(Float value) {
  return bits_of(value + rounding_constant) - bits_of(rounding_constant);
}

/// 0, 1, 2 and so on, across the lanes.
template <class Int = Ints>
SCANLIGHT_INLINE Int lane_numbers() {
  static constexpr std::array<int, 64> numbers = [] {
    std::array<int, 64> result{};
    for (int i = 0; i < 64; ++i) result[i] = i;
    return result;
  }();
  return load<Int>(numbers.data());
}

/// False in every lane.
template <class Number>
SCANLIGHT_INLINE BoolOf<Number> no_lanes() {
  return IntOf<Number>(0) > 0;
}

template <class Bool>
SCANLIGHT_INLINE int count_true(Bool mask) {
  return std::popcount(lane_bits(mask));
}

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

/// For an argument to a function that is not inlined. Handing over the value itself would keep it
/// in memory instead of registers, even on the paths that never make the call.
template <class T>
SCANLIGHT_INLINE T copy_of(const T& value) {
  return value;
}

/// Asks for memory that is about to be read, and goes on without waiting for it.
template <class T>
SCANLIGHT_INLINE void prefetch(std::span<const T> values) {
  const auto* bytes = reinterpret_cast<const char*>(values.data());
  for (std::size_t i = 0; i < values.size_bytes(); i += 64) hwy::Prefetch(bytes + i);
}

/// Takes the lowest set bit out of `bits` and returns its number: a way to visit chosen lanes.
SCANLIGHT_INLINE int take_lane(std::uint64_t& bits) {
  const int lane = std::countr_zero(bits);
  bits &= bits - 1;
  return lane;
}

SCANLIGHT_END_TARGET
