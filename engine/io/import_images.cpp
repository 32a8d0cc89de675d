#include <algorithm>

#include "io/files.hpp"
#include "io/image_codecs.hpp"
#include "io/import.hpp"

namespace scanlight {
namespace {

/// A height of 0 means that the texture is a whole image file, and the width is its size.
Image embedded_image(const aiTexture& texture) {
  if (texture.mHeight == 0)
    return decode_image({reinterpret_cast<const char*>(texture.pcData), texture.mWidth});
  Image image{static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight), {}};
  for (const aiTexel& texel :
       std::span{texture.pcData, std::size_t{texture.mWidth} * texture.mHeight}) {
    image.pixels.push_back(Pixel{texel.a} << 24 | Pixel{texel.r} << 16 | Pixel{texel.g} << 8 |
                           texel.b);
  }
  return image;
}

}  // namespace

std::optional<std::size_t> ImageSet::request(const Import& import, const std::string& name) {
  const auto [known, is_new] = by_name_.try_emplace(name);
  if (!is_new) return known->second;

  const aiTexture* embedded = import.scene.GetEmbeddedTexture(name.c_str());
  std::filesystem::path path;
  if (embedded == nullptr) {
    const auto found = import.source.find("texture", trim(name));
    if (!found) return std::nullopt;
    path = std::filesystem::weakly_canonical(*found);
  }
  const auto same = std::find_if(images_.begin(), images_.end(), [&](const Entry& entry) {
    return entry.embedded == embedded && entry.path == path;
  });
  known->second = same - images_.begin();
  if (same == images_.end()) images_.push_back({name, embedded, path, {}, {}});
  return known->second;
}

void ImageSet::decode(int index) {
  Entry& entry = images_[index];
  try {
    Image image = entry.embedded != nullptr ? embedded_image(*entry.embedded)
                                            : decode_image(read_file(entry.path));
    // Some programs write an alpha channel and leave it at zero.
    if (std::all_of(image.pixels.begin(), image.pixels.end(),
                    [](Pixel pixel) { return pixel >> 24 == 0; })) {
      for (Pixel& pixel : image.pixels) pixel |= 0xFF000000;
    }
    entry.texture = {image.width, image.height, image.pixels};
  } catch (const Error& error) {
    entry.error = error.what();
  }
}

Texture ImageSet::texture(Source& source, std::size_t index) const {
  const Entry& entry = images_[index];
  if (!entry.texture) source.warn("texture '" + entry.name + "' can't be read: " + entry.error);
  return entry.texture;
}

}  // namespace scanlight
