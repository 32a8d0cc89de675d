#include <algorithm>
#include <scanlight/error.hpp>

#include "io/draft.hpp"
#include "io/files.hpp"

namespace scanlight {

void check_embedded_sizes(const std::vector<DraftImage>& images) {
  // A plain colour packs thousands of texels into a byte. Leave room for one of the largest size.
  double room = double{max_image_size} * max_image_size;
  for (const DraftImage& image : images) {
    const glm::ivec2 size = claimed_size(image.file);
    room += 128.0 * static_cast<double>(image.file.size());
    if (std::max(size.x, size.y) <= max_image_size) room -= static_cast<double>(size.x) * size.y;
  }
  if (room < 0) throw Error{"its embedded images claim far more texels than its size can explain"};
}

DecodedImage decode(DraftImage image) {
  try {
    if (!image.path.empty()) image.file = read_file(from_utf8(image.path));
    Image decoded =
        image.decoded.pixels.empty() ? decode_image(image.file) : std::move(image.decoded);
    // Some programs write an alpha channel and leave it at zero.
    if (std::all_of(decoded.pixels.begin(), decoded.pixels.end(),
                    [](Pixel pixel) { return pixel >> 24 == 0; })) {
      for (Pixel& pixel : decoded.pixels) pixel |= 0xFF000000;
    }
    return {{decoded.width, decoded.height, decoded.pixels}, ""};
  } catch (const Error& error) {
    return {{}, "texture '" + image.name + "' can't be read: " + error.what()};
  }
}

}  // namespace scanlight
