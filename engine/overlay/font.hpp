#pragma once

#include <scanlight/overlay.hpp>

namespace scanlight {

/// Returns the size of the text. With an empty frame, that is all it does.
glm::ivec2 lay_out_true_type(FrameView frame, glm::ivec2 position, std::string_view text,
                             const TextStyle& style);

/// Puts a colour over a pixel.
void paint_over(Pixel& pixel, Color color, float opacity);

}  // namespace scanlight
