#include <algorithm>
#include <scanlight/error.hpp>

#include "io/draft/draft.hpp"
#include "io/files/paths.hpp"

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

Image decode(DraftImage image, const Allowance& allow_for) {
  if (image.decoded.pixels.size() > 0) return std::move(image.decoded);
  if (allow_for) allow_for(image.file.size());
  if (!image.path.empty()) image.file = read_file(from_utf8(image.path), allow_for);
  if (allow_for) {
    // A large image takes its time however well it packs.
    const glm::u64vec2 size = glm::min(claimed_size(image.file), max_image_size);
    allow_for(size.x * size.y / 256);
  }
  return decode_image(image.file);
}

}  // namespace scanlight
