#pragma once

// How the lanes of a block lie on the screen.

#include <bit>

#include "lanes/lanes.hpp"

SCANLIGHT_BEGIN_TARGET

inline constexpr int block_size = lanes_in<BlockFloats>;

template <int Width>
struct BlockShape {
  static constexpr int width = Width;
  static constexpr int height = block_size / Width;

  static SCANLIGHT_INLINE BlockInts columns() { return lane_numbers<BlockInts>() & (Width - 1); }
  static SCANLIGHT_INLINE BlockInts rows() {
    return lane_numbers<BlockInts>() >> std::countr_zero(unsigned{Width});
  }

  template <class Number, class T>
  static SCANLIGHT_INLINE Number read(const T* top_left, std::ptrdiff_t row_stride) {
#ifdef SCANLIGHT_WIDE
    if constexpr (Width < lane_count) return load_halves<Number>(top_left, row_stride);
#endif
    return load<Number>(top_left, row_stride);
  }

  /// Leaves the other lanes' pixels as they are.
  static SCANLIGHT_INLINE void write(BlockBools chosen, BlockInts pixels, int* top_left,
                                     std::ptrdiff_t row_stride) {
#ifdef SCANLIGHT_WIDE
    if constexpr (Width < lane_count) {
      store_halves(select(chosen, pixels, read<BlockInts>(top_left, row_stride)), top_left,
                   row_stride);
      return;
    }
#endif
    store_where(chosen, pixels, top_left, row_stride);
  }
};

/// A register for each row: the quickest to read and write.
using WideBlocks = BlockShape<lane_count>;

/// Fewer of these are crossed by an edge, and their texels lie closer together. That is worth more
/// wherever a pixel takes long to shade.
using SquareBlocks = BlockShape<(lane_count > 4 ? lane_count / 2 : lane_count)>;

SCANLIGHT_END_TARGET
