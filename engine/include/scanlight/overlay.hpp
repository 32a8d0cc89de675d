#pragma once

// Flat things drawn over a finished frame, in pixels. Whatever falls outside it is cut off.

#include <glm/glm.hpp>
#include <memory>
#include <optional>
#include <scanlight/texture.hpp>
#include <string>
#include <string_view>

namespace scanlight {

class Renderer;

struct Rectangle {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

/// The part of a frame that lies in a rectangle, as a frame of its own: a viewport.
[[nodiscard]] FrameView subframe(FrameView frame, Rectangle area);

/// Stretches one frame over another without blurring: for a low resolution shown large. They must
/// not overlap. Whole multiples look best.
void copy_scaled(FrameView from, FrameView to);

void fill_rectangle(FrameView frame, Rectangle area, Color color, float opacity = 1);

struct SpriteStyle {
  Color tint{1, 1, 1};
  float opacity = 1;
  float rotation_degrees = 0;         ///< Counter-clockwise, about its middle.
  std::optional<Rectangle> source{};  ///< The texels to show; all of them if unset.
};

/// For thousands of sprites, render a scene of billboards with a `screen_camera` instead.
void draw_sprite(Renderer& renderer, FrameView frame, const Texture& texture, Rectangle area,
                 const SpriteStyle& style = {});

/// A cheap, shared handle to a TrueType font. `load_font` reads one from a file.
class Font {
 public:
  /// The built-in font. It has ASCII only, and shows anything else as a question mark.
  Font() = default;

  /// Fonts are programs of a kind, and are not checked thoroughly: use only ones that you trust.
  explicit Font(std::string file_bytes);

  /// For the engine.
  struct Face;
  [[nodiscard]] Face* face() const { return face_.get(); }

 private:
  std::shared_ptr<Face> face_;
};

struct TextStyle {
  Color color{1, 1, 1};
  float opacity = 1;
  int height = 12;  ///< From one line to the next. The built-in font comes in multiples of 12.
  Font font{};
};

/// `position` is the top left. The text is UTF-8 and may have several lines.
void draw_text(FrameView frame, glm::ivec2 position, std::string_view text,
               const TextStyle& style = {});

[[nodiscard]] glm::ivec2 text_size(std::string_view text, const TextStyle& style = {});

}  // namespace scanlight
