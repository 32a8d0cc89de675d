// Mip levels, what an image's alpha holds, and normals from heights.

#include "prepared/prepared_texture.hpp"

#include <algorithm>
#include <bit>
#include <glm/glm.hpp>
#include <vector>

namespace scanlight {
namespace {

/// One mip level, with its extra column and row.
struct Level {
  Pixel* texels;
  int width, height;

  [[nodiscard]] Pixel* row(int y) const { return texels + std::ptrdiff_t{y} * (width + 1); }

  void repeat_first_column_and_row() const {
    for (int y = 0; y < height; ++y) row(y)[width] = row(y)[0];
    std::copy_n(row(0), width + 1, row(height));
  }
};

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

void halve_even(const Level& from, const Level& to) {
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

void halve_odd(const Level& from, const Level& to) {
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

/// A cut-out's soft rim is a small share of its texels; glass and smoke are in between all over.
Transparency classify(std::span<const Pixel> image, int shift) {
  std::uint32_t clear = 0, between = 0;
  for (const Pixel texel : image) {
    const Pixel value = texel >> shift & 0xFF;
    clear += value < 16 ? 1 : 0;
    between += value >= 16 && value < 240 ? 1 : 0;
  }
  if (clear + between == 0) return Transparency::none;
  const std::size_t solid = image.size() - clear - between;
  return between * std::size_t{4} <= std::min<std::size_t>(clear, solid) ? Transparency::holes
                                                                         : Transparency::partial;
}

}  // namespace

PreparedTexture::PreparedTexture(int width, int height, std::span<const Pixel> image,
                                 bool with_mipmaps)
    : width{width},
      height{height},
      last_level{
          with_mipmaps
              ? static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(width, height)))) - 1
              : 0},
      alpha{classify(image, 24)},
      green{classify(image, 8)} {
  const auto size_at = [](int size, int level) { return std::max(size >> level, 1); };
  for (int i = 0; i <= last_level; ++i)
    level_start[i + 1] = level_start[i] + (size_at(width, i) + 1) * (size_at(height, i) + 1);
  texels = LargeArray(level_start[last_level + 1]);
  const auto level = [&](int i) {
    return Level{reinterpret_cast<Pixel*>(texels.data() + level_start[i]), size_at(width, i),
                 size_at(height, i)};
  };

  for (int y = 0; y < height; ++y)
    std::copy_n(&image[static_cast<std::size_t>(y) * width], width, level(0).row(y));
  level(0).repeat_first_column_and_row();
  for (int i = 1; i <= last_level; ++i) {
    const Level from = level(i - 1);
    (from.width % 2 == 0 && from.height % 2 == 0 ? halve_even : halve_odd)(from, level(i));
    level(i).repeat_first_column_and_row();
  }
}

const PreparedTexture& PreparedTexture::normals_from_heights() const {
  std::call_once(normals_made_, [this] {
    // From black to white rises by a hundredth of the image's width, whatever its resolution.
    const float rise = 0.01f * static_cast<float>(width) / 255;
    const auto height_at = [&](int x, int y) {
      return static_cast<float>(texel((x + width) % width, (y + height) % height) >> 8 & 0xFF) *
             rise;
    };
    std::vector<Pixel> image;
    image.reserve(static_cast<std::size_t>(width) * height);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const glm::vec3 normal{height_at(x - 1, y) - height_at(x + 1, y),
                               height_at(x, y + 1) - height_at(x, y - 1), 2};
        const glm::vec3 color = (glm::normalize(normal) * 127.0f + 128.0f) / 255.0f;
        image.push_back(to_pixel(color));
      }
    }
    normals_ = std::make_unique<PreparedTexture>(width, height, image);
  });
  return *normals_;
}

}  // namespace scanlight
