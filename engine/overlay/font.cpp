#include "overlay/font.hpp"

#include <cmath>
#include <filesystem>
#include <map>
#include <mutex>
#include <scanlight/error.hpp>
#include <vector>

#include "support/validation.hpp"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

namespace scanlight {

struct Font::Face {
  struct Glyph {
    glm::ivec2 offset{0}, size{0};
    std::vector<unsigned char> coverage;
  };

  std::string bytes;
  stbtt_fontinfo info{};
  std::mutex mutex;
  std::map<std::pair<char32_t, int>, Glyph> glyphs;  // by character and height

  const Glyph& glyph(char32_t character, int height, float scale) {
    if (glyphs.size() > 4096) glyphs.clear();
    const auto [known, is_new] = glyphs.try_emplace({character, height});
    Glyph& made = known->second;
    if (!is_new) return made;
    unsigned char* bitmap =
        stbtt_GetCodepointBitmap(&info, scale, scale, static_cast<int>(character), &made.size.x,
                                 &made.size.y, &made.offset.x, &made.offset.y);
    if (bitmap == nullptr) made.size = {0, 0};
    made.coverage.assign(bitmap, bitmap + made.size.x * made.size.y);
    stbtt_FreeBitmap(bitmap, nullptr);
    return made;
  }
};

Font::Font(std::string file_bytes) : face_{std::make_shared<Face>()} {
  face_->bytes = std::move(file_bytes);
  const auto* data = reinterpret_cast<const unsigned char*>(face_->bytes.data());
  const auto number = [&](std::size_t at, int size) {
    std::size_t value = 0;
    for (int i = 0; i < size; ++i)
      value = value << 8 | (at + i < face_->bytes.size() ? data[at + i] : 0xFF);
    return value;
  };
  // stb_truetype trusts the file's directory of tables, so see that they are all there.
  const int start = face_->bytes.size() < 16 ? -1 : stbtt_GetFontOffsetForIndex(data, 0);
  bool whole = start >= 0;
  for (std::size_t table = 0; whole && table < number(start + 4, 2); ++table) {
    whole = number(start + 20 + 16 * table, 4) + number(start + 24 + 16 * table, 4) <=
            face_->bytes.size();
  }
  if (!whole || stbtt_InitFont(&face_->info, data, start) == 0)
    throw Error{"it is not a TrueType font, or is cut short"};
}

namespace {

std::u32string characters_of(std::string_view text) {
  try {
    return std::filesystem::path{std::u8string{text.begin(), text.end()}}.u32string();
  } catch (const std::system_error&) {
    throw Error{"the text is not UTF-8"};
  }
}

}  // namespace

glm::ivec2 lay_out_true_type(FrameView frame, glm::ivec2 position, std::string_view text,
                             const TextStyle& style) {
  require_range("TextStyle::height", style.height, 1, 2048);
  Font::Face& face = *style.font.face();
  const std::lock_guard lock{face.mutex};
  const float scale = stbtt_ScaleForPixelHeight(&face.info, static_cast<float>(style.height));
  int ascent = 0;
  stbtt_GetFontVMetrics(&face.info, &ascent, nullptr, nullptr);

  const std::u32string characters = characters_of(text);
  glm::vec2 pen{0};
  glm::ivec2 size{0};
  for (std::size_t i = 0; i < characters.size(); ++i) {
    size.y = static_cast<int>(pen.y) + style.height;
    if (characters[i] == '\n') {
      pen = {0, size.y};
      continue;
    }
    const Font::Face::Glyph& glyph = face.glyph(characters[i], style.height, scale);
    const glm::ivec2 corner =
        position + glyph.offset +
        glm::ivec2{glm::round(pen + glm::vec2{0, static_cast<float>(ascent) * scale})};
    for (int y = std::max(-corner.y, 0); y < std::min(glyph.size.y, frame.height - corner.y); ++y) {
      for (int x = std::max(-corner.x, 0); x < std::min(glyph.size.x, frame.width - corner.x);
           ++x) {
        paint_over(frame.row(corner.y + y)[corner.x + x], style.color,
                   style.opacity * static_cast<float>(glyph.coverage[y * glyph.size.x + x]) / 255);
      }
    }
    int advance = 0;
    stbtt_GetCodepointHMetrics(&face.info, static_cast<int>(characters[i]), &advance, nullptr);
    advance += stbtt_GetCodepointKernAdvance(&face.info, static_cast<int>(characters[i]),
                                             static_cast<int>(characters[i + 1]));
    pen.x += static_cast<float>(advance) * scale;
    size.x = std::max(size.x, static_cast<int>(std::ceil(pen.x)));
  }
  return size;
}

}  // namespace scanlight
