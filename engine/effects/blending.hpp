#pragma once

// Compositing: layers over the opaque picture, and samples into a pixel.
// Colours here are premultiplied by their alpha, which makes both a matter of adding.

#include "frame/source_triangle.hpp"
#include "lanes/pixel.hpp"

SCANLIGHT_BEGIN_TARGET

/// The sRGB curve applies to a colour as it was before it was multiplied by alpha.
template <class Int>
SCANLIGHT_INLINE Rgba<FloatOf<Int>> read_pixel(const View& view, Int pixel) {
  const Rgba<FloatOf<Int>> value = unpack(pixel);
  if (!view.linear_light) return value;
  return {decode_srgb(straight(value)) * value.alpha, value.alpha};
}

template <class Float>
SCANLIGHT_INLINE IntOf<Float> write_pixel(const View& view, const Rgba<Float>& value) {
  // Added light covers nothing, but a file can't show a colour brighter than its alpha.
  const Rgb<Float> color = saturate(value.color);
  const Rgba<Float> valid{color, min(max(max(color.x, color.y), max(color.z, value.alpha)), 1.0f)};
  if (!view.linear_light) return pack(valid);
  return pack(Rgba<Float>{encode_srgb(straight(valid)) * valid.alpha, valid.alpha});
}

/// Porter and Duff's "over". An additive layer has a colour but no alpha, so it only adds.
template <class Float>
SCANLIGHT_INLINE Rgba<Float> over(const Rgba<Float>& layer, const Rgba<Float>& behind) {
  const Float shows_through = 1.0f - layer.alpha;
  return {mul_add(behind.color, shows_through, layer.color),
          mul_add(behind.alpha, shows_through, layer.alpha)};
}

/// Layers go far to near. At a tie the later one is on top.
inline bool is_under(float depth, Identity identity, float other_depth, Identity other) {
  return depth < other_depth || (depth == other_depth && identity < other);
}

/// The mean of the square of samples whose top left is samples[first].
template <class Int>
SCANLIGHT_INLINE Int resolve_samples(const View& view, const int* samples, Int first,
                                     int row_stride) {
  using Float = FloatOf<Int>;
  Rgba<Float> total{splat<Float>(glm::vec3{0}), 0.0f};
  const Int corner = gather(samples, first);
  BoolOf<Int> all_alike = !no_lanes<Int>();
  for (int y = 0; y < view.supersampling; ++y) {
    for (int x = 0; x < view.supersampling; ++x) {
      const Int bytes = gather(samples + (y * row_stride + x), first);
      const Rgba<Float> sample = read_pixel(view, bytes);
      all_alike = all_alike && bytes == corner;
      total = {total.color + sample.color, total.alpha + sample.alpha};
    }
  }
  const Float share = 1.0f / to_float(view.supersampling * view.supersampling);
  return select(all_alike, corner,
                write_pixel<Float>(view, {total.color * share, total.alpha * share}));
}

SCANLIGHT_END_TARGET
