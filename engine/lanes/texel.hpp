#pragma once

// Texels are blended as bytes, two channels to each multiplication, and become floats only at the
// end.

#include "lanes/pixel.hpp"

SCANLIGHT_BEGIN_TARGET

/// Two pairs of bytes, 0x00RR00BB and 0x00AA00GG, with room between them to blend.
template <class Int>
struct Texel {
  Int red_blue, alpha_green;
};

template <class Int>
SCANLIGHT_INLINE Texel<Int> to_texel(Int pixel) {
  return {pixel & 0x00FF00FF, odd_bytes(pixel)};
}

/// From `a` towards `b`, by a share that `byte_pair_weights` has made.
template <class Int>
SCANLIGHT_INLINE Texel<Int> lerp(const Texel<Int>& a, const Texel<Int>& b, Int weights) {
  return {lerp_byte_pairs(a.red_blue, b.red_blue, weights),
          lerp_byte_pairs(a.alpha_green, b.alpha_green, weights)};
}

template <class Int>
SCANLIGHT_INLINE Rgba<FloatOf<Int>> color_of(const Texel<Int>& texel) {
  return {{from_byte(texel.red_blue >> 16), from_byte(texel.alpha_green & 0xFF),
           from_byte(texel.red_blue & 0xFF)},
          from_byte(texel.alpha_green >> 16)};
}

SCANLIGHT_END_TARGET
