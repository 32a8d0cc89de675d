#include "compare.hpp"

#include <algorithm>
#include <sstream>

namespace command {
namespace {

namespace sl = scanlight;

glm::ivec3 rgb(sl::Pixel pixel) { return {pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255}; }

int levels_between(glm::ivec3 a, glm::ivec3 b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// Two first mistakes that spoil nearly every pixel and are easy to recognise.
std::string hint_for(const sl::Framebuffer& theirs, const sl::Framebuffer& ours, std::size_t wrong,
                     int tolerance) {
  std::size_t flipped = 0, swapped = 0;
  for (int y = 0; y < ours.height(); ++y) {
    for (int x = 0; x < ours.width(); ++x) {
      const glm::ivec3 color = rgb(theirs.pixel(x, y));
      flipped +=
          levels_between(color, rgb(ours.pixel(x, ours.height() - 1 - y))) > tolerance ? 1 : 0;
      swapped +=
          levels_between({color.b, color.g, color.r}, rgb(ours.pixel(x, y))) > tolerance ? 1 : 0;
    }
  }
  if (flipped * 4 < wrong) return "Yours seems to be upside down: row 0 is the top.\n";
  return swapped * 4 < wrong ? "Yours seems to have red and blue swapped.\n" : "";
}

}  // namespace

Comparison compare(const sl::Framebuffer& theirs, const sl::Framebuffer& ours,
                   const CompareOptions& options) {
  Comparison result;
  std::ostringstream text;
  if (theirs.width() != ours.width() || theirs.height() != ours.height()) {
    text << "Different: yours is " << theirs.width() << 'x' << theirs.height() << ", but --size is "
         << ours.width() << 'x' << ours.height() << ".\n";
    return {false, ours.pixels().size(), 255, std::nullopt, text.str()};
  }

  // Our picture, dimmed and grey, with the wrong pixels in red; the worse, the brighter.
  sl::Framebuffer difference{ours.width(), ours.height()};
  for (std::size_t i = 0; i < ours.pixels().size(); ++i) {
    const int levels = levels_between(rgb(theirs.pixels()[i]), rgb(ours.pixels()[i]));
    const bool wrong = levels > options.tolerance;
    difference.pixels()[i] = 0xFF000000 | (wrong ? (160 + std::min(levels, 95)) << 16
                                                 : rgb(ours.pixels()[i]).g / 3 * 0x010101);
    result.largest_difference = std::max(result.largest_difference, levels);
    if (wrong && result.wrong_pixels++ == 0)
      result.first_wrong = {i % ours.width(), i / ours.width()};
  }
  if (!options.difference.empty()) sl::save_image(difference, options.difference);

  const double percent =
      100.0 * static_cast<double>(result.wrong_pixels) / static_cast<double>(ours.pixels().size());
  result.matches = percent <= options.allowed_percent;
  text.precision(3);
  text << (result.matches ? "The same: " : "Different: ") << result.wrong_pixels << " of "
       << ours.pixels().size() << " pixels (" << percent << "%) are off by more than "
       << options.tolerance << " levels. The largest difference is " << result.largest_difference
       << ".\n";
  if (!result.matches && result.first_wrong) {
    const glm::ivec2 pixel = *result.first_wrong;
    const glm::ivec3 color = rgb(theirs.pixel(pixel.x, pixel.y));
    text << hint_for(theirs, ours, result.wrong_pixels, options.tolerance) << "The first is pixel ("
         << pixel.x << ", " << pixel.y << "), where yours is (" << color.r << ", " << color.g
         << ", " << color.b << "). In ours:\n\n";
  }
  result.verdict = text.str();
  return result;
}

}  // namespace command
