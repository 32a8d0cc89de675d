#pragma once

// Colours are given as display values. The arithmetic is done on those, or with `linear_light` on
// the amounts of light that they stand for. Either way, that is the working colour space.

#include "frame/view.hpp"
#include "lanes/pixel.hpp"

SCANLIGHT_BEGIN_TARGET

template <class Float>
SCANLIGHT_INLINE Rgb<Float> to_working(const View& view, const Rgb<Float>& color) {
  return view.linear_light ? decode_srgb(copy_of(color)) : color;
}

template <class Float>
SCANLIGHT_INLINE Rgb<Float> to_display(const View& view, const Rgb<Float>& color) {
  return view.linear_light ? encode_srgb(copy_of(color)) : color;
}

/// The bytes for a colour that hides whatever is behind it.
template <class Float>
SCANLIGHT_INLINE IntOf<Float> opaque_pixel(const View& view, const Rgb<Float>& color) {
  return 0xFF << 24 | pack(to_display(view, color));
}

SCANLIGHT_END_TARGET
