#pragma once

#include <scanlight/color.hpp>

namespace scanlight {

/// Multiplies each colour byte by the alpha, to the nearest byte. Files and textures hold straight
/// alpha, but frames and filtering need it this way.
inline Pixel premultiplied(Pixel straight) {
  const Pixel alpha = straight >> 24;
  const auto channel = [&](int shift) {
    return ((straight >> shift & 0xFF) * alpha + 127) / 255 << shift;
  };
  return alpha << 24 | channel(16) | channel(8) | channel(0);
}

}  // namespace scanlight
