#pragma once

// Flat things drawn over a finished frame, in pixels. Whatever falls outside it is cut off.

#include <glm/glm.hpp>
#include <scanlight/frame.hpp>
#include <string_view>

namespace scanlight {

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

struct TextStyle {
  Color color{1, 1, 1};
  float opacity = 1;
  int height = 12;  ///< From one line to the next. The built-in font comes in multiples of 12.
};

/// `position` is the top left. The text is UTF-8 and may have several lines. The built-in font has
/// ASCII only, and shows anything else as a question mark.
void draw_text(FrameView frame, glm::ivec2 position, std::string_view text,
               const TextStyle& style = {});

[[nodiscard]] glm::ivec2 text_size(std::string_view text, const TextStyle& style = {});

}  // namespace scanlight
