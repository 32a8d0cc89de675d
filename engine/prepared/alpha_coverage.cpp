// A fence that is one quarter wire averages to an alpha of one quarter, fails the alpha test, and
// vanishes in the distance. The cure is Castano's ("Computing alpha mipmaps", 2010): in each level,
// find the alpha that the right share of the image exceeds, and move that alpha to one half.
// Here it is done for each small patch, so that the thin things of an atlas stay thin things
// instead of fattening its solid ones.

#include "prepared/alpha_coverage.hpp"

#include <cmath>
#include <cstdint>
#include <glm/glm.hpp>

#include "lanes/pixel.hpp"

namespace scanlight {
namespace {

constexpr int patch_size = 8;
constexpr int padded_size = patch_size + 1;  // a bilinear sample needs the next column and row too
constexpr int patch_texels = padded_size * patch_size;

/// The alphas of a patch and of the texels to its right and below it, row by row.
using Alphas = std::array<float, patch_texels + padded_size + 1>;

/// Two straight lines that keep 0 and 1 where they are, and take `threshold` to `mip_alpha_cutoff`.
float moved_alpha(float alpha, float threshold) {
  const float below = std::min(alpha, threshold);
  return below * (mip_alpha_cutoff / threshold) +
         (alpha - below) * ((1 - mip_alpha_cutoff) / (1 - threshold));
}

/// A place to sample within each texel. They are spread evenly and never repeat (they step by the
/// inverse powers of the plastic number), so a regular pattern can't fall between them.
struct Jitter {
  std::array<float, patch_texels> x, y;
};

constexpr Jitter jitter = [] {
  Jitter places{};
  for (int i = 0; i < patch_texels; ++i) {
    const double x = 0.5 + i * 0.7548776662, y = 0.5 + i * 0.5698402910;
    places.x[i] = static_cast<float>(x - static_cast<int>(x));
    places.y[i] = static_cast<float>(y - static_cast<int>(y));
  }
  return places;
}();

/// The share of the patch that passes the test after bilinear filtering.
float coverage_of(Alphas alphas, float threshold) {
  for (float& alpha : alphas) alpha = moved_alpha(alpha, threshold);
  int passed = 0;
  for (int i = 0; i < patch_texels; ++i) {
    const float top = glm::mix(alphas[i], alphas[i + 1], jitter.x[i]);
    const float bottom =
        glm::mix(alphas[i + padded_size], alphas[i + padded_size + 1], jitter.x[i]);
    passed += int{i % padded_size < patch_size} &
              int{glm::mix(top, bottom, jitter.y[i]) >= mip_alpha_cutoff};
  }
  return static_cast<float>(passed) / (patch_size * patch_size);
}

/// By bisection: a higher threshold lets less through.
float threshold_for(const Alphas& alphas, float coverage) {
  float low = 0, high = 1;
  for (int step = 0; step < 9; ++step) {
    const float middle = (low + high) / 2;
    const float excess = coverage_of(alphas, middle) - coverage;
    if (std::abs(excess) <= 0.5f / (patch_size * patch_size)) return middle;
    (excess > 0 ? low : high) = middle;
  }
  return (low + high) / 2;
}

/// Where the pattern is finer than a texel, every texel has the same alpha, and all would pass or
/// fail together. A little of Bayer's dither puts them in an order.
float dithered_alpha(const MipLevel& level, int x, int y) {
  constexpr std::array<float, 16> bayer{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
  const float alpha = plain::from_byte(static_cast<int>(level.row(y)[x] >> 24));
  return alpha + std::min(alpha, 1 - alpha) * (bayer[y % 4 * 4 + x % 4] - 7.5f) * 0.02f;
}

/// `solid` is the same level of an image that is opaque wherever the full image passes the test.
void keep_in_patch(const MipLevel& level, const MipLevel& solid, glm::ivec2 first) {
  const glm::ivec2 size = glm::min(glm::ivec2{level.width, level.height} - first, patch_size);
  std::uint32_t solid_sum = 0;
  for (int y = first.y; y < first.y + size.y; ++y) {
    for (int x = first.x; x < first.x + size.x; ++x) solid_sum += solid.row(y)[x] >> 24;
  }
  const float coverage = static_cast<float>(solid_sum) / static_cast<float>(255 * size.x * size.y);
  if (coverage == 0 || coverage == 1) return;

  // A patch that the level's edge cuts short is repeated to fill the square.
  Alphas alphas{};
  for (int i = 0; i < padded_size * padded_size; ++i) {
    const glm::ivec2 place{i % padded_size, i / padded_size};
    const glm::ivec2 texel =
        first + glm::mix(place % size, place, glm::equal(size, {patch_size, patch_size}));
    alphas[i] = dithered_alpha(level, texel.x, texel.y);
  }
  const float threshold = threshold_for(alphas, coverage);

  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      Pixel& texel = level.row(first.y + y)[first.x + x];
      const float alpha = moved_alpha(alphas[y * padded_size + x], threshold);
      const plain::Rgb<float> color = plain::straight(plain::unpack(static_cast<int>(texel)));
      texel = static_cast<Pixel>(plain::pack<float>({plain::saturate(color) * alpha, alpha}));
    }
  }
}

}  // namespace

void keep_alpha_coverage(const MipChain& chain, float cutoff) {
  const auto least_solid = static_cast<Pixel>(std::ceil(cutoff * 255));
  const MipChain solid{
      chain.width, chain.height, true, [&](int y, std::span<Pixel> row) {
        std::transform(chain.level(0).row(y), chain.level(0).row(y) + chain.width, row.begin(),
                       [&](Pixel texel) { return texel >> 24 >= least_solid ? 0xFF000000 : 0; });
      }};
  for (int index = 1; index <= chain.last_level; ++index) {
    // A patch reads only itself and texels that are yet to be changed, or the unchanged border.
    const MipLevel level = chain.level(index);
    for (int y = 0; y < level.height; y += patch_size) {
      for (int x = 0; x < level.width; x += patch_size)
        keep_in_patch(level, solid.level(index), {x, y});
    }
    level.copy_border();
  }
}

}  // namespace scanlight
