#pragma once

// An image and its mip levels, each half the size of the one before, as the sampler reads them.
//
//   +---------------+
//   |               |     All the levels share one length of row, so the texel below any other
//   |    level 0    |     is the same distance away, whichever level a lane is in.
//   |               |
//   +-------+---+-+-+     Each level has a border one texel wide, copied from its opposite side.
//   |   1   | 2 +-+       So the four texels of a bilinear sample are always neighbours in
//   |       +---+         memory, even where the image repeats.
//   +-------+

#include <algorithm>
#include <array>
#include <scanlight/color.hpp>
#include <span>

#include "prepared/large_array.hpp"
#include "prepared/map_pairs.hpp"

namespace scanlight {

/// Rows and columns -1, `height` and `width` are the border.
struct MipLevel {
  Pixel* top_left;
  int width, height;
  int row_stride;

  [[nodiscard]] Pixel* row(int y) const { return top_left + std::ptrdiff_t{y} * row_stride; }

  /// Call after changing the texels.
  void copy_border() const;
};

struct MipChain {
  static constexpr int max_levels = 16;

  /// Calls fill_row(y, texels) for each row of the full image, and makes the other levels from it.
  template <class FillRow>
  MipChain(int image_width, int image_height, bool with_mipmaps, const FillRow& fill_row)
      : MipChain{image_width, image_height, with_mipmaps} {
    for (int y = 0; y < height; ++y)
      fill_row(y, std::span{level(0).row(y), static_cast<std::size_t>(width)});
    make_levels();
  }

  [[nodiscard]] MipLevel level(int index) const {
    return {reinterpret_cast<Pixel*>(texels.data()) + level_start[index] + row_stride + 1,
            std::max(width >> index, 1), std::max(height >> index, 1), row_stride};
  }

  int width;
  int height;
  int last_level = 0;
  int row_stride = 0;
  std::array<int, max_levels> level_start{};  ///< The top left corner of each level's border.
  std::array<float, max_levels> periods_u{}, periods_v{};  ///< Its size, in 256ths of a texel.
  LargeArray texels;
  mutable MapPairs pairs;

 private:
  MipChain(int image_width, int image_height, bool with_mipmaps);
  void make_levels() const;
};

}  // namespace scanlight
