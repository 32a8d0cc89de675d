#include "prepared/prepared_texture.hpp"

#include <algorithm>
#include <glm/glm.hpp>
#include <vector>

#include "prepared/alpha_coverage.hpp"
#include "support/premultiplied.hpp"

namespace scanlight {
namespace {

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

bool has_any_alpha(std::span<const Pixel> image) {
  Pixel common_bits = 0xFF000000;
  for (const Pixel texel : image) common_bits &= texel;
  return common_bits != 0xFF000000;
}

/// From black to white rises by a hundredth of the image's width, whatever its resolution.
Pixel normal_from_heights(const MipLevel& heights, int x, int y) {
  const float rise = 0.01f * static_cast<float>(heights.width) / 255;
  const auto height_at = [&](int column, int row) {
    return static_cast<float>(heights.row(row)[column] >> 8 & 0xFF) * rise;
  };
  const glm::vec3 normal{height_at(x - 1, y) - height_at(x + 1, y),
                         height_at(x, y + 1) - height_at(x, y - 1), 2};
  return to_pixel((glm::normalize(normal) * 127.0f + 128.0f) / 255.0f);
}

void convert_row(const PreparedTexture& texture, Meaning meaning, int y, std::span<Pixel> out) {
  const MipLevel image = texture.image.level(0);
  const std::span<const Pixel> row{image.row(y), out.size()};
  const int mask_shift = texture.alpha == Transparency::none ? 8 : 24;
  switch (meaning) {
    case Meaning::as_stored: std::copy(row.begin(), row.end(), out.begin()); break;
    case Meaning::color_and_alpha:
      std::transform(row.begin(), row.end(), out.begin(), premultiplied);
      break;
    case Meaning::mask:
      std::transform(row.begin(), row.end(), out.begin(),
                     [&](Pixel texel) { return (texel >> mask_shift & 0xFF) * 0x01010101; });
      break;
    case Meaning::heights:
      for (int x = 0; x < image.width; ++x) out[x] = normal_from_heights(image, x, y);
      break;
  }
}

}  // namespace

struct PreparedTexture::Version {
  Reading reading;
  MipChain chain;
  std::unique_ptr<Version> older;
};

PreparedTexture::PreparedTexture(int width, int height, std::span<const Pixel> texels,
                                 bool with_mipmaps)
    : image{width, height, with_mipmaps,
            [&](int y, std::span<Pixel> row) {
              std::copy_n(&texels[y * row.size()], row.size(), row.begin());
            }},
      alpha{classify(texels, 24)},
      green{classify(texels, 8)},
      has_alpha{has_any_alpha(texels)},
      has_mipmaps_{with_mipmaps} {}

PreparedTexture::~PreparedTexture() = default;

const MipChain* PreparedTexture::find(const Reading& reading) const {
  for (const Version* version = newest_; version != nullptr; version = version->older.get()) {
    if (version->reading == reading) return &version->chain;
  }
  return nullptr;
}

const MipChain& PreparedTexture::read_as(const Reading& reading) const {
  if (reading.meaning == Meaning::as_stored && (has_mipmaps_ || !reading.mipmaps)) return image;
  if (const MipChain* chain = find(reading)) return *chain;

  const std::lock_guard lock{mutex_};
  if (const MipChain* chain = find(reading)) return *chain;  // another thread has just made it
  const auto fill_row = [&](int y, std::span<Pixel> row) {
    convert_row(*this, reading.meaning, y, row);
  };
  // NOLINTNEXTLINE(modernize-make-unique): that can't take braces
  std::unique_ptr<Version> version{
      new Version{reading, {image.width, image.height, reading.mipmaps, fill_row}, nullptr}};
  if (reading.alpha_cutoff > 0) keep_alpha_coverage(version->chain, reading.alpha_cutoff);
  version->older = std::move(versions_);
  versions_ = std::move(version);
  newest_ = versions_.get();
  return versions_->chain;
}

std::shared_ptr<const PreparedTexture> PreparedTexture::cropped(int x, int y, int width,
                                                                int height) const {
  const std::lock_guard lock{mutex_};
  const std::array<int, 4> cell{x, y, width, height};
  if (const auto known = crops_.find(cell); known != crops_.end()) return known->second;

  // An atlas's cells add up to the atlas, but a window that scrolls over it would never stop.
  const std::size_t size = static_cast<std::size_t>(width) * height;
  constexpr std::size_t overhead = 1024;  // what a texture costs besides its texels, in texels
  if (cropped_texels_ + size > std::size_t{2} * image.width * image.height + 1024 * overhead) {
    crops_.clear();
    cropped_texels_ = 0;
  }
  std::vector<Pixel> texels(size);
  for (int row = 0; row < height; ++row)
    std::copy_n(image.level(0).row(y + row) + x, width,
                &texels[static_cast<std::size_t>(row) * width]);
  auto crop = std::make_shared<const PreparedTexture>(width, height, texels, false);
  cropped_texels_ += size + overhead;
  return crops_[cell] = std::move(crop);
}

}  // namespace scanlight
