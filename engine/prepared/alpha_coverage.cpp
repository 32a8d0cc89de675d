// A fence that is one quarter wire averages to an alpha of one quarter, fails the alpha test, and
// vanishes in the distance. The cure is Castano's ("Computing alpha mipmaps", 2010): in each level,
// find the alpha that the right share of the image exceeds, and move that alpha to one half.
// Here it is done for each small patch, so that the thin things of an atlas stay thin things
// instead of fattening its solid ones.

#include "prepared/alpha_coverage.hpp"

#include <cmath>
#include <glm/glm.hpp>

#include "lanes/pixel.hpp"

namespace scanlight {
namespace {

constexpr int patch_size = 8;
constexpr int padded_size = patch_size + 1;  // a bilinear sample needs the next column and row too
constexpr int patch_texels = padded_size * patch_size;
constexpr float sample_share = 1.0f / (patch_size * patch_size);

/// The alphas of a patch and of the texels to its right and below it, row by row.
using Alphas = std::array<float, patch_texels + padded_size + 1>;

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
  for (float& alpha : alphas) alpha = plain::moved_alpha(alpha, threshold, mip_alpha_cutoff);
  int passed = 0;
  for (int i = 0; i < patch_texels; ++i) {
    const float top = glm::mix(alphas[i], alphas[i + 1], jitter.x[i]);
    const float bottom =
        glm::mix(alphas[i + padded_size], alphas[i + padded_size + 1], jitter.x[i]);
    passed += int{i % padded_size < patch_size} &
              int{glm::mix(top, bottom, jitter.y[i]) >= mip_alpha_cutoff};
  }
  return static_cast<float>(passed) * sample_share;
}

/// By bisection: a higher threshold lets less through.
float threshold_for(const Alphas& alphas, float coverage) {
  float low = 0, high = 1;
  for (int step = 0; step < 9; ++step) {
    const float middle = (low + high) / 2;
    const float excess = coverage_of(alphas, middle) - coverage;
    if (std::abs(excess) <= sample_share / 2) return middle;
    (excess > 0 ? low : high) = middle;
  }
  return (low + high) / 2;
}

/// Where the pattern is finer than a texel, every texel has the same alpha, and all would pass or
/// fail together. A little of Bayer's dither puts them in an order.
void dither(Alphas& alphas) {
  constexpr std::array<float, 16> bayer{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
  for (int i = 0; i < padded_size * padded_size; ++i) {
    const float offset = bayer[i / padded_size % 4 * 4 + i % padded_size % 4] - 7.5f;
    alphas[i] += std::min(alphas[i], 1 - alphas[i]) * offset * 0.02f;
  }
}

/// A patch that the level's edge cuts short is repeated to fill the square.
Alphas alphas_of(const MipLevel& level, glm::ivec2 first, glm::ivec2 size) {
  Alphas alphas{};
  for (int y = 0; y < padded_size; ++y) {
    const Pixel* row = level.row(first.y + (size.y == patch_size ? y : y % size.y)) + first.x;
    for (int x = 0; x < padded_size; ++x)
      alphas[y * padded_size + x] =
          plain::from_byte(static_cast<int>(row[size.x == patch_size ? x : x % size.x] >> 24));
  }
  return alphas;
}

/// Over the area that `coverage_of` samples, which takes in half of each outer row and column.
float mean_of(const Alphas& alphas) {
  const auto weight = [](int place) { return place == 0 || place == patch_size ? 0.5f : 1.0f; };
  float sum = 0;
  for (int y = 0; y < padded_size; ++y) {
    for (int x = 0; x < padded_size; ++x)
      sum += alphas[y * padded_size + x] * weight(x) * weight(y);
  }
  return sum / (patch_size * patch_size);
}

/// `solid` is the same level of an image that is opaque wherever the full image passes `cutoff`.
void keep_in_patch(const MipLevel& level, const MipLevel& solid, glm::ivec2 first, float cutoff) {
  const glm::ivec2 size = glm::min(glm::ivec2{level.width, level.height} - first, patch_size);
  const float coverage = mean_of(alphas_of(solid, first, size));
  const float rarer_share = std::min(coverage, 1 - coverage);
  Alphas alphas = alphas_of(level, first, size);

  // Each step is taken only if the last was not enough, so large shapes and gentle gradients keep
  // their outlines at the material's own cut-off.
  float threshold = cutoff;
  const auto is_off = [&] {
    return rarer_share > sample_share / 4 &&
           std::abs(coverage_of(alphas, threshold) - coverage) > 0.12f * rarer_share + sample_share;
  };
  if (is_off()) {
    threshold = threshold_for(alphas, coverage);
    if (is_off()) {
      dither(alphas);
      threshold = threshold_for(alphas, coverage);
    }
  } else if (cutoff == mip_alpha_cutoff) {
    return;
  }

  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      Pixel& texel = level.row(first.y + y)[first.x + x];
      if (texel >> 24 == 0 || texel >> 24 == 255) continue;
      const float alpha =
          plain::moved_alpha(alphas[y * padded_size + x], threshold, mip_alpha_cutoff);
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
        keep_in_patch(level, solid.level(index), {x, y}, cutoff);
    }
    level.copy_border();
  }
}

}  // namespace scanlight
