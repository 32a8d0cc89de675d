#pragma once

// The vocabulary of the stages, for one lane: `float`, `int` and `bool`.
// wide.hpp gives each word the same meaning, to the bit, for many lanes at once.

#include <bit>
#include <cmath>
#include <cstdint>

#include "lanes/families.hpp"
#include "lanes/fused.hpp"
#include "lanes/quad.hpp"
#include "lanes/target.hpp"

SCANLIGHT_BEGIN_TARGET

template <class Number>
struct LaneTypes {
  using Float = float;
  using Int = int;
  using Bool = bool;
  static constexpr int count = 1;
};

/// The types with as many lanes as `Number`.
template <class Number>
using FloatOf = typename LaneTypes<Number>::Float;
template <class Number>
using IntOf = typename LaneTypes<Number>::Int;
template <class Number>
using BoolOf = typename LaneTypes<Number>::Bool;
template <class Number>
inline constexpr int lanes_in = LaneTypes<Number>::count;

#if defined(SCANLIGHT_WIDE)
inline constexpr bool is_fused = fuses(CpuTarget::SCANLIGHT_TARGET);
#elif defined(SCANLIGHT_FUSED)
inline constexpr bool is_fused = true;
#else
inline constexpr bool is_fused = false;
#endif

/// a * b + c, rounded once on the targets that can fuse it.
SCANLIGHT_INLINE float mul_add(float a, float b, float c) {
#if defined(__MINGW32__) && !defined(SCANLIGHT_WIDE)
  if constexpr (is_fused)
    return fused_by_doubles(a, b, c);  // MinGW's std::fma rounds more than once
#else
  if constexpr (is_fused) return std::fma(a, b, c);
#endif
  return a * b + c;
}

// If `a` is NaN, min and max give `b`; so clamping washes NaN out.
SCANLIGHT_INLINE float min(float a, float b) { return a < b ? a : b; }
SCANLIGHT_INLINE float max(float a, float b) { return a > b ? a : b; }
SCANLIGHT_INLINE int min(int a, int b) { return a < b ? a : b; }
SCANLIGHT_INLINE int max(int a, int b) { return a > b ? a : b; }
SCANLIGHT_INLINE float abs(float a) { return std::fabs(a); }
SCANLIGHT_INLINE int abs(int a) { return a < 0 ? -a : a; }
SCANLIGHT_INLINE float sqrt(float a) { return std::sqrt(a); }
SCANLIGHT_INLINE float floor(float a) { return std::floor(a); }

/// `condition ? yes : no`, decided lane by lane.
SCANLIGHT_INLINE float select(bool condition, float yes, float no) { return condition ? yes : no; }
SCANLIGHT_INLINE int select(bool condition, int yes, int no) { return condition ? yes : no; }
SCANLIGHT_INLINE bool any(bool condition) { return condition; }
SCANLIGHT_INLINE bool all(bool condition) { return condition; }

SCANLIGHT_INLINE int first_lane(int a) { return a; }
SCANLIGHT_INLINE float to_float(int a) { return static_cast<float>(a); }
SCANLIGHT_INLINE int bits_of(float a) { return std::bit_cast<int>(a); }
SCANLIGHT_INLINE float float_from_bits(int a) { return std::bit_cast<float>(a); }

/// a * b - c * d modulo 2^32: exact whenever the result fits, even if the products don't.
SCANLIGHT_INLINE int wrapping_determinant(int a, int b, int c, int d) {
  return static_cast<int>(std::int64_t{a} * b - std::int64_t{c} * d);
}

/// From 0xAABBCCDD, the pair of bytes 0x00AA00CC.
SCANLIGHT_INLINE int odd_bytes(int a) { return (a >> 8) & 0x00FF00FF; }

/// The lowest byte, taken as a fraction in 256ths, in the form that `lerp_byte_pairs` takes.
SCANLIGHT_INLINE int byte_pair_weights(int a) { return (a & 0xFF) * 0x00800080; }

/// Blends two pairs of bytes, 0x00XX00YY. `weights` holds b's share in 1/32768ths, in each half.
SCANLIGHT_INLINE int lerp_byte_pairs(int a, int b, int weights) {
  const int weight = weights & 0xFFFF;
  const int high = (((b >> 16) - (a >> 16)) * weight + 0x4000) >> 15;
  const int low = (((b & 0xFF) - (a & 0xFF)) * weight + 0x4000) >> 15;
  return a + high * 0x10000 + low;
}

/// One value for each lane, from consecutive addresses.
template <class Number>
  requires(lanes_in<Number> == 1)
SCANLIGHT_INLINE Number load(const Number* from, std::ptrdiff_t /*row_stride*/ = 0) {
  return *from;
}

/// table[index], for a table of `Size` entries.
template <int Size, class Number>
SCANLIGHT_INLINE Number look_up(const Number* table, int index) {
  return table[index];
}

SCANLIGHT_INLINE int gather(const int* table, int index) { return table[index]; }

SCANLIGHT_END_TARGET
