#include <stb_easy_font.h>

#include <algorithm>
#include <array>
#include <scanlight/overlay.hpp>
#include <string>
#include <vector>

#include "overlay/font.hpp"

namespace scanlight {
namespace {

constexpr int built_in_height = 12;

int scale_of(const TextStyle& style) { return std::clamp(style.height / built_in_height, 1, 256); }

/// One question mark for each character that the font lacks.
std::string to_ascii(std::string_view text) {
  std::string ascii;
  for (const char c : text) {
    const bool continues_character = (c & 0xC0) == 0x80;
    if (!continues_character) ascii += c == '\n' || (c >= ' ' && c <= '~') ? c : '?';
  }
  return ascii;
}

/// As stb_easy_font writes it. Each stroke of a letter is a rectangle of four.
struct StrokeCorner {
  float x, y, z;
  std::uint32_t color;
};

}  // namespace

void draw_text(FrameView frame, glm::ivec2 position, std::string_view text,
               const TextStyle& style) {
  validate(frame);
  // No text reaches the frame from farther off, and sums stay within an int.
  position = glm::clamp(position, -(1 << 30), 1 << 30);
  if (style.font.face() != nullptr) {
    lay_out_true_type(frame, position, text, style);
    return;
  }
  std::string ascii = to_ascii(text);
  constexpr std::size_t most_strokes_in_a_letter = 16;
  std::vector<std::array<StrokeCorner, 4>> strokes(ascii.size() * most_strokes_in_a_letter);
  strokes.resize(stb_easy_font_print(0, 1, ascii.data(), nullptr, strokes.data(),
                                     static_cast<int>(strokes.size() * sizeof strokes[0])));
  for (const auto& corners : strokes) {
    const glm::ivec2 from = position + glm::ivec2{corners[0].x, corners[0].y} * scale_of(style);
    const glm::ivec2 to = position + glm::ivec2{corners[2].x, corners[2].y} * scale_of(style);
    fill_rectangle(frame, {from.x, from.y, to.x - from.x, to.y - from.y}, style.color,
                   style.opacity);
  }
}

glm::ivec2 text_size(std::string_view text, const TextStyle& style) {
  if (style.font.face() != nullptr) return lay_out_true_type({}, {0, 0}, text, style);
  std::string ascii = to_ascii(text);
  return glm::ivec2{stb_easy_font_width(ascii.data()), stb_easy_font_height(ascii.data())} *
         scale_of(style);
}

}  // namespace scanlight
