#pragma once

// Moving lanes to and from memory, and between lanes: what the tiled driver needs beyond the
// stages' vocabulary. one_lane_memory.hpp is the same for a CPU without vectors.

#include "lanes/wide.hpp"

SCANLIGHT_BEGIN_TARGET

/// One register: vertices, triangles or the pixels of a span.
using Floats = WideFloat<1>;

/// Pixels are shaded in blocks of this many rows, a register for each.
inline constexpr int block_rows = 2;
using BlockFloats = WideFloat<block_rows>;

template <class T, int N>
SCANLIGHT_INLINE void store(Wide<T, N> value, T* to, std::ptrdiff_t row_stride = lane_count) {
  HWY_UNROLL(4)
  for (int i = 0; i < N; ++i) hn::StoreU(value.part[i], Tag<T>{}, to + i * row_stride);
}

/// Stores the chosen lanes side by side. May scribble on a register's worth of what follows.
template <class T>
SCANLIGHT_INLINE void store_chosen(Mask<1> chosen, Wide<T, 1> value, T* to) {
  const Tag<T> tag;
  hn::StoreU(hn::Compress(value.part[0], hn::RebindMask(tag, chosen.part[0])), tag, to);
}

/// Bit i is set if lane i is true.
template <int N>
SCANLIGHT_INLINE std::uint64_t lane_bits(Mask<N> mask) {
  std::uint64_t bits = 0;
  HWY_UNROLL(4)
  for (int i = 0; i < N; ++i) {
    std::uint64_t part = 0;
    hn::StoreMaskBits(Tag<float>{}, mask.part[i], reinterpret_cast<std::uint8_t*>(&part));
    bits |= part << (i * lane_count);
  }
  return bits;
}

template <class T>
SCANLIGHT_INLINE T lowest(Wide<T, 1> value) {
  return hn::GetLane(hn::MinOfLanes(Tag<T>{}, value.part[0]));
}

template <class T>
SCANLIGHT_INLINE T highest(Wide<T, 1> value) {
  return hn::GetLane(hn::MaxOfLanes(Tag<T>{}, value.part[0]));
}

SCANLIGHT_INLINE int sum(WideInt<1> value) {
  return hn::GetLane(hn::SumOfLanes(Tag<int>{}, value.part[0]));
}

/// Writes a Quad for each lane.
SCANLIGHT_INLINE void store_quads(const Quad<Floats>& quads, Quad<float>* to) {
  hn::StoreInterleaved4(quads.a.part[0], quads.b.part[0], quads.c.part[0], quads.d.part[0],
                        Tag<float>{}, &to->a);
}

/// A register of table[index[0]], table[index[4]], table[index[8]] and so on.
template <class D>
SCANLIGHT_INLINE hn::Vec<D> load_every_fourth(D tag, const Quad<float>* table, const int* index) {
  if constexpr (hn::MaxLanes(D{}) == 4) {
    return hn::LoadU(tag, &table[*index].a);
  } else {
    const hn::Half<D> half;
    return hn::Combine(tag, load_every_fourth(half, table, index + hn::MaxLanes(half)),
                       load_every_fourth(half, table, index));
  }
}

/// table[index[lane]] for each lane: plain loads and a transpose, which beat four gathers.
template <class Float>
  requires(lanes_in<Float> > 1)
SCANLIGHT_INLINE Quad<Float> gather_quads(const Quad<float>* table, const int* index) {
  const Tag<float> tag;
  Quad<Float> result;
  HWY_UNROLL(4)
  for (int i = 0; i < lanes_in<Float> / lane_count; ++i, index += lane_count) {
    const auto first = load_every_fourth(tag, table, index);
    const auto second = load_every_fourth(tag, table, index + 1);
    const auto third = load_every_fourth(tag, table, index + 2);
    const auto fourth = load_every_fourth(tag, table, index + 3);
    const auto even_ab = hn::InterleaveLower(tag, first, third);
    const auto even_cd = hn::InterleaveUpper(tag, first, third);
    const auto odd_ab = hn::InterleaveLower(tag, second, fourth);
    const auto odd_cd = hn::InterleaveUpper(tag, second, fourth);
    result.a.part[i] = hn::InterleaveLower(tag, even_ab, odd_ab);
    result.b.part[i] = hn::InterleaveUpper(tag, even_ab, odd_ab);
    result.c.part[i] = hn::InterleaveLower(tag, even_cd, odd_cd);
    result.d.part[i] = hn::InterleaveUpper(tag, even_cd, odd_cd);
  }
  return result;
}

template <int N>
SCANLIGHT_INLINE Quad<WideInt<N>> gather_2x2(const int* image, WideInt<N> index,
                                             WideInt<N> row_stride) {
  const WideInt<N> below = index + row_stride;
  return {gather(image, index), gather(image + 1, index), gather(image, below),
          gather(image + 1, below)};
}

SCANLIGHT_END_TARGET
