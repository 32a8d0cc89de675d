#include "prepared/mip_chain.hpp"

#include <bit>
#include <cstdint>

namespace scanlight {
namespace {

/// A weighted mean of texels, two bytes at a time. The weights add up to 256.
struct TexelSum {
  std::uint32_t red_blue = 0x00800080;
  std::uint32_t alpha_green = 0x00800080;

  void add(Pixel texel, std::uint32_t weight) {
    red_blue += (texel & 0x00FF00FF) * weight;
    alpha_green += (texel >> 8 & 0x00FF00FF) * weight;
  }
  [[nodiscard]] Pixel mean() const {
    return (red_blue >> 8 & 0x00FF00FF) | (alpha_green & 0xFF00FF00);
  }
};

/// In 16ths, how much of a halved texel comes from texels 2i, 2i + 1 and 2i + 2. When the size is
/// odd, each covers a little over two, and a plain 2x2 mean would shift the image.
std::array<std::uint32_t, 3> box_weights(int index, int size) {
  if (size == 1) return {16, 0, 0};
  if (size % 2 == 0) return {8, 8, 0};
  const auto first = static_cast<std::uint32_t>((16 * (size / 2 - index) + size / 2) / size);
  const auto last = static_cast<std::uint32_t>((16 * (index + 1) + size / 2) / size);
  return {first, 16 - first - last, last};
}

void halve_even(const MipLevel& from, const MipLevel& to) {
  for (int y = 0; y < to.height; ++y) {
    const Pixel* upper = from.row(2 * y);
    const Pixel* lower = from.row(2 * y + 1);
    Pixel* out = to.row(y);
    for (std::ptrdiff_t x = 0, width = to.width; x < width; ++x) {
      TexelSum sum;
      for (const Pixel texel : {upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]})
        sum.add(texel, 64);
      out[x] = sum.mean();
    }
  }
}

void halve_odd(const MipLevel& from, const MipLevel& to) {
  for (int y = 0; y < to.height; ++y) {
    const auto row_weights = box_weights(y, from.height);
    for (int x = 0; x < to.width; ++x) {
      const auto column_weights = box_weights(x, from.width);
      TexelSum sum;
      for (int j = 0; j < 3; ++j) {
        const Pixel* row = from.row(std::min(2 * y + j, from.height));
        for (int i = 0; i < 3; ++i)
          sum.add(row[std::min(2 * x + i, from.width)], row_weights[j] * column_weights[i]);
      }
      to.row(y)[x] = sum.mean();
    }
  }
}

/// Rows that are an odd number of cache lines long spread a column over all the cache's sets.
int row_stride_for(int width) {
  constexpr int cache_line = 16;
  const int with_border = width + 2;
  if (width < 4 * cache_line) return with_border;
  return ((with_border + cache_line - 1) / cache_line | 1) * cache_line;
}

}  // namespace

void MipLevel::copy_border() const {
  for (int y = 0; y < height; ++y) {
    row(y)[-1] = row(y)[width - 1];
    row(y)[width] = row(y)[0];
  }
  std::copy_n(row(height - 1) - 1, width + 2, row(-1) - 1);
  std::copy_n(row(0) - 1, width + 2, row(height) - 1);
}

MipChain::MipChain(int image_width, int image_height, bool with_mipmaps)
    : width{image_width}, height{image_height}, row_stride{row_stride_for(width)} {
  if (with_mipmaps)
    last_level =
        static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(width, height)))) - 1;

  // The levels stand side by side like books, and one that doesn't fit starts a new shelf.
  int left = 0, shelf_top = 0, shelf_bottom = 0;
  for (int index = 0; index <= last_level; ++index) {
    const int columns = std::max(width >> index, 1) + 2, rows = std::max(height >> index, 1) + 2;
    if (left + columns > row_stride) {
      left = 0;
      shelf_top = shelf_bottom;
    }
    level_start[index] = shelf_top * row_stride + left;
    periods_u[index] = static_cast<float>((columns - 2) * 256);
    periods_v[index] = static_cast<float>((rows - 2) * 256);
    left += columns;
    shelf_bottom = std::max(shelf_bottom, shelf_top + rows);
  }
  // The sampler loads four texels to use two.
  texels = LargeArray{static_cast<std::size_t>(shelf_bottom) * row_stride + 2};
}

void MipChain::make_levels() const {
  level(0).copy_border();
  for (int index = 1; index <= last_level; ++index) {
    const MipLevel from = level(index - 1);
    (from.width % 2 == 0 && from.height % 2 == 0 ? halve_even : halve_odd)(from, level(index));
    level(index).copy_border();
  }
}

}  // namespace scanlight
