#pragma once

// Texture sampling: wrap the coordinates, choose a mip level, and blend the nearest texels.

#include "pipeline/draw.hpp"
#include "pipeline/pixel.hpp"
#include "pipeline/probe.hpp"

SCANLIGHT_BEGIN_TARGET

/// Where a pixel falls in a texture, and how far that moves with each pixel right and down.
template <class Float>
struct TexturePoint {
  Float u, v;
  Float du_dx, dv_dx;
  Float du_dy, dv_dy;
};

/// A texel as two pairs of bytes, 0x00RR00BB and 0x00AA00GG, with room between them to blend.
template <class Int>
struct Texel {
  Int red_blue, alpha_green;
};

template <class Int>
SCANLIGHT_INLINE Texel<Int> split(Int pixel) {
  return {pixel & 0x00FF00FF, (pixel >> 8) & 0x00FF00FF};
}

/// A fraction in 256ths, as `lerp` takes it: times 128, once in each half of the word.
template <class Int>
SCANLIGHT_INLINE Int to_weights(Int fraction) {
  return (fraction & 0xFF) * 0x00800080;
}

template <class Int>
SCANLIGHT_INLINE Texel<Int> lerp(const Texel<Int>& a, const Texel<Int>& b, Int weights) {
  return {lerp_byte_pairs(a.red_blue, b.red_blue, weights),
          lerp_byte_pairs(a.alpha_green, b.alpha_green, weights)};
}

/// Brings any coordinate, even NaN, to between 0 and 1.
template <class Float>
SCANLIGHT_INLINE Float wrap(Wrap mode, Float coordinate) {
  if (mode == Wrap::repeat) coordinate = coordinate - floor(coordinate);
  if (mode == Wrap::mirror)
    coordinate = abs(coordinate - 2.0f * floor(mul_add(coordinate, 0.5f, 0.5f)));
  return clamp(coordinate, 0.0f, 1.0f);
}

/// In 256ths of a texel from the centre of the first.
template <class Float>
SCANLIGHT_INLINE IntOf<Float> texel_position(Wrap mode, Float coordinate, IntOf<Float> size) {
  const IntOf<Float> period = size << 8;
  const IntOf<Float> position = nearest_int(coordinate * to_float(period)) - 128;
  if (mode == Wrap::repeat) return select(position < 0, position + period, position);
  return min(max(position, 0), period - 256);
}

template <class Float>
SCANLIGHT_INLINE Texel<IntOf<Float>> nearest_texel(const PreparedTexture& texture, Float u,
                                                   Float v) {
  const IntOf<Float> x = min(nearest_int(floor(u * to_float(texture.width))), texture.width - 1);
  const IntOf<Float> y = min(nearest_int(floor(v * to_float(texture.height))), texture.height - 1);
  // Each row ends with a copy of its first texel.
  return split(gather(texture.texels.data(), y * (texture.width + 1) + x));
}

/// The four texels around a point in one mip level.
template <class Int>
struct Footprint {
  Int top_left;  ///< Its index among the texture's texels.
  Int row_stride;
  Int x, y;  ///< The point, in 256ths of a texel.
};

template <class Float>
SCANLIGHT_INLINE Footprint<IntOf<Float>> footprint(const Map& map, Float u, Float v,
                                                   IntOf<Float> level) {
  using Int = IntOf<Float>;
  const PreparedTexture& texture = *map.texture;
  const Int width = max(Int(texture.width) >> level, 1);
  const Int height = max(Int(texture.height) >> level, 1);
  const Int x = texel_position(map.sampler.wrap_u, u, width);
  const Int y = texel_position(map.sampler.wrap_v, v, height);
  const Int start = look_up<PreparedTexture::max_levels>(texture.level_start.data(), level);
  return {start + (y >> 8) * (width + 1) + (x >> 8), width + 1, x, y};
}

template <class Int>
SCANLIGHT_INLINE Texel<Int> bilinear_texel(const PreparedTexture& texture,
                                           const Footprint<Int>& place) {
  const auto [top_left, top_right, bottom_left, bottom_right] =
      gather_2x2(texture.texels.data(), place.top_left, place.row_stride);
  const Texel<Int> top = lerp(split(top_left), split(top_right), to_weights(place.x));
  const Texel<Int> bottom = lerp(split(bottom_left), split(bottom_right), to_weights(place.x));
  return lerp(top, bottom, to_weights(place.y));
}

/// The level at which one pixel's step is one texel long: 0 is the full image, 1 half its size.
template <class Float>
SCANLIGHT_INLINE Float mip_level(const PreparedTexture& texture, const TexturePoint<Float>& point) {
  const Float width = to_float(texture.width), height = to_float(texture.height);
  const Float across_u = point.du_dx * width, across_v = point.dv_dx * height;
  const Float down_u = point.du_dy * width, down_v = point.dv_dy * height;
  const Float step_squared = max(mul_add(across_u, across_u, across_v * across_v),
                                 mul_add(down_u, down_u, down_v * down_v));
  return min(0.5f * log2(max(step_squared, 1.0f)), to_float(texture.last_level));
}

template <class Float>
SCANLIGHT_INLINE Texel<IntOf<Float>> trilinear_texel(const Map& map, Float u, Float v,
                                                     Float level) {
  using Int = IntOf<Float>;
  const Int in_256ths = nearest_int(level * 256.0f);
  const Int finer_level = in_256ths >> 8;
  const PreparedTexture& texture = *map.texture;
  const Footprint<Int> finer = footprint(map, u, v, finer_level);
  if (all((in_256ths & 0xFF) == 0)) return bilinear_texel(texture, finer);  // as when magnified
  const Footprint<Int> coarser = footprint(map, u, v, min(finer_level + 1, texture.last_level));
  prefetch_2x2(texture.texels.data(), coarser.top_left, coarser.row_stride);
  const Texel<Int> sharp = bilinear_texel(texture, finer);
  return lerp(sharp, bilinear_texel(texture, coarser), to_weights(in_256ths));
}

template <class Int>
SCANLIGHT_INLINE Rgba<FloatOf<Int>> color_of(const Texel<Int>& texel) {
  return {{from_byte(texel.red_blue >> 16), from_byte(texel.alpha_green & 0xFF),
           from_byte(texel.red_blue & 0xFF)},
          from_byte(texel.alpha_green >> 16)};
}

template <class Float>
SCANLIGHT_NOINLINE Texel<IntOf<Float>> filtered_texel(const View& view, const Map& map,
                                                      const TexturePoint<Float>& point) {
  const Filter filter = map.sampler.filter;
  const Float u = wrap(map.sampler.wrap_u, point.u);
  const Float v = wrap(map.sampler.wrap_v, point.v);
  const Float level = filter == Filter::trilinear ? mip_level(*map.texture, point) : Float(0.0f);
  const Texel<IntOf<Float>> texel = filter == Filter::nearest ? nearest_texel(*map.texture, u, v)
                                                              : trilinear_texel(map, u, v, level);
  watch(view, &Probe::sampled, map, u, v, level, color_of(texel));
  return texel;
}

/// As stored: display colour and straight alpha.
template <class Float>
SCANLIGHT_INLINE Rgba<Float> sample(const View& view, const Map& map,
                                    const TexturePoint<Float>& point) {
  return color_of(filtered_texel(view, map, point));
}

SCANLIGHT_END_TARGET
