#pragma once

// The vocabulary of plain.hpp for many lanes, in terms of Highway.
// A value is N registers wide. Two side by side give the CPU independent work to overlap while
// it waits for a division or a load.

#include <array>
#include <type_traits>

#include "lanes/plain.hpp"

SCANLIGHT_BEGIN_TARGET

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;

inline constexpr int lane_count = static_cast<int>(hn::MaxLanes(Tag<float>{}));

// Runs the statements once for each register `i`. They are written out, because a loop would leave
// every vector in memory until late in the compilation, which costs both build time and speed.
#define SCANLIGHT_FOR_EACH_REGISTER(N, ...)     \
  static_assert((N) <= 2);                      \
  {                                             \
    [[maybe_unused]] constexpr int i = 0;       \
    __VA_ARGS__;                                \
  }                                             \
  if constexpr ((N) == 2) {                     \
    [[maybe_unused]] constexpr int i = (N) - 1; \
    __VA_ARGS__;                                \
  }

// The body of a function that works out `expression` for each register `i`.
#define SCANLIGHT_EACH(Result, expression)                      \
  Result result;                                                \
  SCANLIGHT_FOR_EACH_REGISTER(N, result.part[i] = (expression)) \
  return result

// The registers are `mutable` for GCC's sake: it keeps a const struct in memory, with a store for
// every step, unless something in it is mutable. That halves the speed of shading.

template <int N>
struct Mask {
  // NOLINTNEXTLINE(*-c-arrays): std::array's functions lack our target
  mutable hn::Mask<Tag<float>> part[N];

  friend SCANLIGHT_INLINE Mask operator&&(Mask a, Mask b) {
    SCANLIGHT_EACH(Mask, hn::And(a.part[i], b.part[i]));
  }
  friend SCANLIGHT_INLINE Mask operator||(Mask a, Mask b) {
    SCANLIGHT_EACH(Mask, hn::Or(a.part[i], b.part[i]));
  }
  friend SCANLIGHT_INLINE Mask operator!(Mask a) { SCANLIGHT_EACH(Mask, hn::Not(a.part[i])); }

  friend SCANLIGHT_INLINE bool any(Mask a) {
    if constexpr (N == 2) a.part[0] = hn::Or(a.part[0], a.part[N - 1]);
    return !hn::AllFalse(Tag<float>{}, a.part[0]);
  }
  friend SCANLIGHT_INLINE bool all(Mask a) {
    if constexpr (N == 2) a.part[0] = hn::And(a.part[0], a.part[N - 1]);
    return hn::AllTrue(Tag<float>{}, a.part[0]);
  }
};

#define SCANLIGHT_UNARY(name, Op) \
  friend SCANLIGHT_INLINE Wide name(Wide a) { SCANLIGHT_EACH(Wide, hn::Op(a.part[i])); }
#define SCANLIGHT_BINARY(name, Op)                      \
  friend SCANLIGHT_INLINE Wide name(Wide a, Wide b) {   \
    SCANLIGHT_EACH(Wide, hn::Op(a.part[i], b.part[i])); \
  }
#define SCANLIGHT_COMPARISON(name, Op)                                                   \
  friend SCANLIGHT_INLINE Mask<N> name(Wide a, Wide b) {                                 \
    SCANLIGHT_EACH(Mask<N>, hn::RebindMask(Tag<float>{}, hn::Op(a.part[i], b.part[i]))); \
  }

/// Lanes of `float` or `int`. A plain number converts to one, so formulas mix the two freely.
template <class T, int N>
struct Wide {
  mutable hn::Vec<Tag<T>> part[N];  // NOLINT(*-c-arrays)

  Wide() = default;
  SCANLIGHT_INLINE Wide(T value) {
    SCANLIGHT_FOR_EACH_REGISTER(N, part[i] = hn::Set(Tag<T>{}, value))
  }

  SCANLIGHT_BINARY(operator+, Add)
  SCANLIGHT_BINARY(operator-, Sub)
  SCANLIGHT_BINARY(operator*, Mul)
  SCANLIGHT_BINARY(operator/, Div)
  SCANLIGHT_BINARY(operator&, And)
  SCANLIGHT_BINARY(operator|, Or)
  SCANLIGHT_BINARY(operator>>, Shr)
  SCANLIGHT_BINARY(min, Min)
  SCANLIGHT_BINARY(max, Max)
  SCANLIGHT_UNARY(operator-, Neg)
  SCANLIGHT_UNARY(abs, Abs)
  SCANLIGHT_UNARY(sqrt, Sqrt)
  SCANLIGHT_UNARY(floor, Floor)
  SCANLIGHT_COMPARISON(operator==, Eq)
  SCANLIGHT_COMPARISON(operator<, Lt)
  SCANLIGHT_COMPARISON(operator>, Gt)

  // Highway's own gives false for NaN on some targets, where C++ gives true.
  friend SCANLIGHT_INLINE Mask<N> operator!=(Wide a, Wide b) { return !(a == b); }
  friend SCANLIGHT_INLINE Mask<N> operator>=(Wide a, Wide b) {
    if constexpr (std::is_integral_v<T>) {
      return !(a < b);
    } else {
      SCANLIGHT_EACH(Mask<N>, hn::Ge(a.part[i], b.part[i]));
    }
  }
  friend SCANLIGHT_INLINE Mask<N> operator<=(Wide a, Wide b) { return b >= a; }

  friend SCANLIGHT_INLINE Wide operator<<(Wide a, int bits) {
    SCANLIGHT_EACH(Wide, hn::ShiftLeftSame(a.part[i], bits));
  }
  friend SCANLIGHT_INLINE Wide operator>>(Wide a, int bits) {
    SCANLIGHT_EACH(Wide, hn::ShiftRightSame(a.part[i], bits));
  }
  friend SCANLIGHT_INLINE Wide mul_add(Wide a, Wide b, Wide c) {
    SCANLIGHT_EACH(Wide, hn::MulAdd(a.part[i], b.part[i], c.part[i]));
  }
  friend SCANLIGHT_INLINE Wide select(Mask<N> condition, Wide yes, Wide no) {
    SCANLIGHT_EACH(
        Wide, hn::IfThenElse(hn::RebindMask(Tag<T>{}, condition.part[i]), yes.part[i], no.part[i]));
  }

  // Integer lanes wrap by themselves.
  friend SCANLIGHT_INLINE Wide wrapping_determinant(Wide a, Wide b, Wide c, Wide d) {
    return a * b - c * d;
  }
};

#undef SCANLIGHT_UNARY
#undef SCANLIGHT_BINARY
#undef SCANLIGHT_COMPARISON

template <int N>
using WideFloat = Wide<float, N>;
template <int N>
using WideInt = Wide<int, N>;

template <class T, int N>
struct LaneTypes<Wide<T, N>> {
  using Float = WideFloat<N>;
  using Int = WideInt<N>;
  using Bool = Mask<N>;
  static constexpr int count = N * lane_count;
};

template <int N>
SCANLIGHT_INLINE int first_lane(WideInt<N> a) {
  return hn::GetLane(a.part[0]);
}

template <int N>
SCANLIGHT_INLINE WideFloat<N> to_float(WideInt<N> a) {
  SCANLIGHT_EACH(WideFloat<N>, hn::ConvertTo(Tag<float>{}, a.part[i]));
}

template <int N>
SCANLIGHT_INLINE WideInt<N> bits_of(WideFloat<N> a) {
  SCANLIGHT_EACH(WideInt<N>, hn::BitCast(Tag<int>{}, a.part[i]));
}

template <int N>
SCANLIGHT_INLINE WideFloat<N> float_from_bits(WideInt<N> a) {
  SCANLIGHT_EACH(WideFloat<N>, hn::BitCast(Tag<float>{}, a.part[i]));
}

template <int N>
SCANLIGHT_INLINE WideInt<N> odd_bytes(WideInt<N> a) {
  const Tag<std::uint16_t> halves;
  SCANLIGHT_EACH(WideInt<N>,
                 hn::BitCast(Tag<int>{}, hn::ShiftRight<8>(hn::BitCast(halves, a.part[i]))));
}

template <int N>
SCANLIGHT_INLINE WideInt<N> byte_pair_weights(WideInt<N> a) {
  // One shuffle copies the lowest byte to the top of both halves; 0x80 asks it for a zero.
  alignas(16) static constexpr std::array<std::uint8_t, 16> from{
      0x80, 0, 0x80, 0, 0x80, 4, 0x80, 4, 0x80, 8, 0x80, 8, 0x80, 12, 0x80, 12};
  const Tag<std::uint8_t> bytes;
  SCANLIGHT_FOR_EACH_REGISTER(N, {
    const auto doubled =
        hn::TableLookupBytesOr0(hn::BitCast(bytes, a.part[i]), hn::LoadDup128(bytes, from.data()));
    a.part[i] =
        hn::BitCast(Tag<int>{}, hn::ShiftRight<1>(hn::BitCast(Tag<std::uint16_t>{}, doubled)));
  })
  return a;
}

template <int N>
SCANLIGHT_INLINE WideInt<N> lerp_byte_pairs(WideInt<N> a, WideInt<N> b, WideInt<N> weights) {
  const Tag<std::int16_t> halves;
  SCANLIGHT_FOR_EACH_REGISTER(N, {
    const auto from = hn::BitCast(halves, a.part[i]);
    const auto difference = hn::Sub(hn::BitCast(halves, b.part[i]), from);
    const auto step = hn::MulFixedPoint15(difference, hn::BitCast(halves, weights.part[i]));
    a.part[i] = hn::BitCast(Tag<int>{}, hn::Add(from, step));
  })
  return a;
}

/// Each register after the first comes from `row_stride` further on.
template <class Number, class T>
  requires(lanes_in<Number> > 1)
SCANLIGHT_INLINE Number load(const T* from, std::ptrdiff_t row_stride = lane_count) {
  constexpr int N = lanes_in<Number> / lane_count;  // NOLINT(*-naming): as in the templates
  SCANLIGHT_EACH(Number, hn::LoadU(Tag<T>{}, from + i * row_stride));
}

/// The same address, but the compiler no longer knows what is there. Otherwise it picks stored
/// lanes out of their register one by one, or hoards dozens of them, both slower than loading.
/// Reads for the same purpose can still be shared.
template <class T>
SCANLIGHT_INLINE const T* read_afresh(const T* lanes, [[maybe_unused]] const void* purpose) {
#if HWY_COMPILER_GCC
  asm("" : "+r"(lanes) : "r"(purpose));
#endif
  return lanes;
}

/// table[index[0]] to table[index[3]], in every four lanes of a register.
template <class T>
SCANLIGHT_INLINE hn::Vec<Tag<T>> load_four(const T* table, const int* index) {
  const Tag<T> tag;
  const Tag<std::uint64_t> pairs;
  const auto low = hn::OddEven(hn::Set(tag, table[index[1]]), hn::Set(tag, table[index[0]]));
  const auto high = hn::OddEven(hn::Set(tag, table[index[3]]), hn::Set(tag, table[index[2]]));
  return hn::BitCast(tag, hn::OddEven(hn::BitCast(pairs, high), hn::BitCast(pairs, low)));
}

/// Up to eight lanes, separate loads beat the gather instruction on most CPUs, some by far.
template <class T, int N>
SCANLIGHT_INLINE Wide<T, N> gather(const T* table, WideInt<N> index) {
  Wide<T, N> result;
  SCANLIGHT_FOR_EACH_REGISTER(N, {
    if constexpr (lane_count > 8) {
      result.part[i] = hn::GatherIndex(Tag<T>{}, table, index.part[i]);
    } else {
      alignas(32) std::array<int, lane_count> stored;
      hn::Store(index.part[i], Tag<int>{}, stored.data());
      const int* lanes = read_afresh(stored.data(), table);
      result.part[i] =
          hn::OddEvenBlocks(load_four(table, lanes + lane_count - 4), load_four(table, lanes));
    };
  })
  return result;
}

/// A table of up to four registers is quicker to shuffle than to gather from.
template <int Size, class T, int N>
SCANLIGHT_INLINE Wide<T, N> look_up(const T* table, WideInt<N> index) {
  using Result = Wide<T, N>;
  if constexpr (Size > 4 * lane_count) {
    return gather(table, index);
  } else if constexpr (Size > lane_count) {
    constexpr int half = Size / 2;
    return select((index & half) == 0, look_up<half>(table, index),
                  look_up<half>(table + half, index));
  } else {
    const Tag<T> tag;
    const WideInt<N> lane = index & (lane_count - 1);
    SCANLIGHT_EACH(
        Result, hn::TableLookupLanes(hn::LoadU(tag, table), hn::IndicesFromVec(tag, lane.part[i])));
  }
}

SCANLIGHT_END_TARGET
