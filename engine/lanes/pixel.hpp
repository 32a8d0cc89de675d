#pragma once

// Colours to bytes and back, and the sRGB curve.

#include "lanes/power.hpp"
#include "lanes/vec3.hpp"

SCANLIGHT_BEGIN_TARGET

/// round(255 * value), for a value from 0 to 1, moved 0, 8, 16 or 24 bits up. The scale is a hair
/// high so that a half, such as 0.5 * 255, goes up as it does on paper, even when interpolation has
/// left it a last bit short.
template <class Float>
SCANLIGHT_INLINE IntOf<Float> to_byte(Float value, int shift = 0) {
  // Floats near 2^23 are whole numbers, so adding it rounds. The bits are then 0x4B0000 and the
  // byte, and the 0x4B is masked off or shifted out.
  const IntOf<Float> bits = bits_of(mul_add(value, 255.001f, 0x1p23f));
  return shift == 0 ? bits & 0xFF : bits << shift;
}

template <class Int>
SCANLIGHT_INLINE FloatOf<Int> from_byte(Int byte) {
  return to_float(byte) * (1.0f / 255);
}

/// 0x00RRGGBB, from components between 0 and 1.
template <class Float>
SCANLIGHT_INLINE IntOf<Float> pack(const Rgb<Float>& color) {
  return to_byte(color.x, 16) | to_byte(color.y, 8) | to_byte(color.z);
}

/// 0xAARRGGBB.
template <class Float>
SCANLIGHT_INLINE IntOf<Float> pack(const Rgba<Float>& value) {
  return to_byte(value.alpha, 24) | pack(value.color);
}

template <class Int>
SCANLIGHT_INLINE Rgba<FloatOf<Int>> unpack(Int pixel) {
  return {
      {from_byte((pixel >> 16) & 0xFF), from_byte((pixel >> 8) & 0xFF), from_byte(pixel & 0xFF)},
      from_byte((pixel >> 24) & 0xFF)};
}

/// A premultiplied colour as it was before it was multiplied by its alpha.
template <class Float>
SCANLIGHT_INLINE Rgb<Float> straight(const Rgba<Float>& value) {
  return value.color * (1.0f / max(value.alpha, 1e-6f));
}

/// Two straight lines that keep an alpha of 0 or 1 where it is, and take `from` to `to`.
template <class Float>
SCANLIGHT_INLINE Float moved_alpha(Float alpha, Float from, Float to) {
  const Float below = min(alpha, from);
  return below * (to / from) + (alpha - below) * ((1.0f - to) / (1.0f - from));
}

template <class Float>
SCANLIGHT_INLINE Float decode_srgb(Float value) {
  const Float curve = power(mul_add(max(value, 0.0f), 1 / 1.055f, 0.055f / 1.055f), Float(2.4f));
  return select(value <= 0.04045f, value * (1 / 12.92f), curve);
}

template <class Float>
SCANLIGHT_INLINE Float encode_srgb(Float value) {
  const Float curve = mul_add(power(max(value, 0.003f), Float(1 / 2.4f)), 1.055f, -0.055f);
  return select(value <= 0.0031308f, value * 12.92f, curve);
}

template <class Float>
SCANLIGHT_NOINLINE Rgb<Float> decode_srgb(const Rgb<Float>& color) {
  return {decode_srgb(color.x), decode_srgb(color.y), decode_srgb(color.z)};
}

template <class Float>
SCANLIGHT_NOINLINE Rgb<Float> encode_srgb(const Rgb<Float>& color) {
  return {encode_srgb(color.x), encode_srgb(color.y), encode_srgb(color.z)};
}

SCANLIGHT_END_TARGET
