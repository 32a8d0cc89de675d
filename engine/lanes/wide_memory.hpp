#pragma once

// Moving lanes to and from memory, and between lanes: what the tiled driver needs beyond the
// stages' vocabulary. one_lane_memory.hpp is the same for a CPU without vectors.

#include <array>
#include <cstring>

#include "lanes/wide.hpp"

SCANLIGHT_BEGIN_TARGET

/// One register: vertices, triangles or the pixels of a span.
using Floats = WideFloat<1>;

/// Pixels are shaded in blocks of this many rows, a register for each.
inline constexpr int block_rows = 2;
using BlockFloats = WideFloat<block_rows>;

template <class T, int N>
SCANLIGHT_INLINE void store(Wide<T, N> value, T* to, std::ptrdiff_t row_stride = lane_count) {
  SCANLIGHT_FOR_EACH_REGISTER(N, hn::StoreU(value.part[i], Tag<T>{}, to + i * row_stride))
}

/// Bit i is set if lane i is true.
template <int N>
SCANLIGHT_INLINE std::uint64_t lane_bits(Mask<N> mask) {
  std::uint64_t bits = 0;
#if HWY_ARCH_WASM
  // Highway 1.2 picks the lanes out one by one, though WebAssembly has an instruction for this.
  SCANLIGHT_FOR_EACH_REGISTER(N, bits |= wasm_i32x4_bitmask(mask.part[i].raw) << (i * lane_count))
#else
  SCANLIGHT_FOR_EACH_REGISTER(N, {
    // Read back no more than was written, or the load would have to wait for the store to retire.
    std::array<std::uint8_t, 8> bytes;
    std::conditional_t<(lane_count > 8), std::uint16_t, std::uint8_t> part = 0;
    hn::StoreMaskBits(Tag<float>{}, mask.part[i], bytes.data());
    std::memcpy(&part, bytes.data(), sizeof part);
    bits |= std::uint64_t{part} << (i * lane_count);
  })
#endif
  return bits;
}

/// For each byte, the numbers of the bits that are set in it.
inline constexpr auto set_bits_of = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    for (std::uint8_t bit = 0, count = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][count++] = bit;
    }
  }
  return table;
}();

/// Stores the chosen lanes side by side. May scribble on a register's worth of what follows.
template <class T>
SCANLIGHT_INLINE void store_chosen(Mask<1> chosen, Wide<T, 1> value, T* to) {
  const Tag<T> tag;
  if constexpr (lane_count > 8) {
    hn::StoreU(hn::Compress(value.part[0], hn::RebindMask(tag, chosen.part[0])), tag, to);
  } else {
    // Highway does the same, but its version 1.0 copies the whole table to the stack each time.
    const hn::Rebind<std::uint8_t, Tag<int>> bytes;
    const auto order =
        hn::PromoteTo(Tag<int>{}, hn::LoadU(bytes, set_bits_of[lane_bits(chosen)].data()));
    hn::StoreU(hn::TableLookupLanes(value.part[0], hn::IndicesFromVec(tag, order)), tag, to);
  }
}

/// Leaves the other lanes' memory as it is.
template <class T, int N>
SCANLIGHT_INLINE void store_where(Mask<N> chosen, Wide<T, N> value, T* to,
                                  std::ptrdiff_t row_stride = lane_count) {
  if constexpr (lane_count == 16) {  // only AVX-512's masked store is as quick as a plain one
    const Tag<T> tag;
    SCANLIGHT_FOR_EACH_REGISTER(
        N, hn::BlendedStore(value.part[i], hn::RebindMask(tag, chosen.part[i]), tag,
                            to + i * row_stride))
  } else {
    store(select(chosen, value, load<Wide<T, N>>(to, row_stride)), to, row_stride);
  }
}

/// Like `load`, but it is each half of a register that comes from `row_stride` further on.
template <class Number, class T>
SCANLIGHT_INLINE Number load_halves(const T* from, std::ptrdiff_t row_stride) {
  constexpr int N = lanes_in<Number> / lane_count;  // NOLINT(*-naming): as in the templates
  const hn::Half<Tag<T>> half;
  SCANLIGHT_EACH(Number, hn::Combine(Tag<T>{}, hn::LoadU(half, from + (2 * i + 1) * row_stride),
                                     hn::LoadU(half, from + 2 * i * row_stride)));
}

template <class T, int N>
SCANLIGHT_INLINE void store_halves(Wide<T, N> value, T* to, std::ptrdiff_t row_stride) {
  const hn::Half<Tag<T>> half;
  SCANLIGHT_FOR_EACH_REGISTER(N, {
    hn::StoreU(hn::LowerHalf(half, value.part[i]), half, to + 2 * i * row_stride);
    hn::StoreU(hn::UpperHalf(half, value.part[i]), half, to + (2 * i + 1) * row_stride);
  })
}

/// Lane i is true if bit i is set.
SCANLIGHT_INLINE Mask<1> lanes_from_bits(const int& bits) {
  if constexpr (lane_count == 16) {  // AVX-512's masks are bits already
    return {{hn::LoadMaskBits(Tag<float>{}, reinterpret_cast<const std::uint8_t*>(&bits))}};
  } else {
    static constexpr std::array<int, 8> own_bits{1, 2, 4, 8, 16, 32, 64, 128};
    const WideInt<1> own_bit = load<WideInt<1>>(own_bits.data());
    return (own_bit & bits) == own_bit;
  }
}

SCANLIGHT_INLINE Mask<block_rows> block_lanes_from_bits(std::uint64_t bits) {
  Mask<block_rows> lanes;
  SCANLIGHT_FOR_EACH_REGISTER(
      block_rows,
      lanes.part[i] = lanes_from_bits(static_cast<int>(bits >> (i * lane_count))).part[0])
  return lanes;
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

/// Lanes 0, 2, 4 and so on of `a`, and then those of `b`.
SCANLIGHT_INLINE WideInt<1> even_lanes(WideInt<1> a, WideInt<1> b) {
  a.part[0] = hn::ConcatEven(Tag<int>{}, b.part[0], a.part[0]);
  return a;
}

SCANLIGHT_INLINE WideInt<1> odd_lanes(WideInt<1> a, WideInt<1> b) {
  a.part[0] = hn::ConcatOdd(Tag<int>{}, b.part[0], a.part[0]);
  return a;
}

/// Writes a Quad for each lane.
SCANLIGHT_INLINE void store_quads(const Quad<Floats>& quads, float* to) {
  hn::StoreInterleaved4(quads.a.part[0], quads.b.part[0], quads.c.part[0], quads.d.part[0],
                        Tag<float>{}, to);
}

/// A register of the quads at table[index[0]], table[index[4]], table[index[8]] and so on.
template <std::size_t Scale, class D>
SCANLIGHT_INLINE hn::Vec<D> load_every_fourth(D tag, const hn::TFromD<D>* table, const int* index) {
  if constexpr (hn::MaxLanes(D{}) == 4) {
    return hn::LoadU(tag, table + Scale * static_cast<unsigned>(*index));
  } else {
    const hn::Half<D> half;
    return hn::Combine(tag, load_every_fourth<Scale>(half, table, index + hn::MaxLanes(half)),
                       load_every_fourth<Scale>(half, table, index));
  }
}

/// The four numbers from table[Scale * index[lane]] on, for each lane: plain loads and a transpose,
/// which beat four gathers.
template <class Number, std::size_t Scale = 1, class T>
  requires(lanes_in<Number> > 1)
SCANLIGHT_INLINE Quad<Number> gather_quads(const T* table, const int* index) {
  const Tag<T> tag;
  Quad<Number> result;
  index = read_afresh(index, table);
  SCANLIGHT_FOR_EACH_REGISTER(lanes_in<Number> / lane_count, {
    const auto first = load_every_fourth<Scale>(tag, table, index);
    const auto second = load_every_fourth<Scale>(tag, table, index + 1);
    const auto third = load_every_fourth<Scale>(tag, table, index + 2);
    const auto fourth = load_every_fourth<Scale>(tag, table, index + 3);
    const auto even_ab = hn::InterleaveLower(tag, first, third);
    const auto even_cd = hn::InterleaveUpper(tag, first, third);
    const auto odd_ab = hn::InterleaveLower(tag, second, fourth);
    const auto odd_cd = hn::InterleaveUpper(tag, second, fourth);
    result.a.part[i] = hn::InterleaveLower(tag, even_ab, odd_ab);
    result.b.part[i] = hn::InterleaveUpper(tag, even_ab, odd_ab);
    result.c.part[i] = hn::InterleaveLower(tag, even_cd, odd_cd);
    result.d.part[i] = hn::InterleaveUpper(tag, even_cd, odd_cd);
    index += lane_count;
  })
  return result;
}

SCANLIGHT_END_TARGET
