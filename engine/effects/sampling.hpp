#pragma once

// Texture sampling, in two halves. `locate` wraps the coordinates, chooses mip levels and finds
// the texels' addresses. `fetch_texel` reads those texels and blends them. Memory is slow, so the
// tiled driver locates many pixels' texels, and asks for them, before it fetches the first.

#include <scanlight/texture.hpp>

#include "lanes/texel.hpp"
#include "prepared/mip_chain.hpp"

SCANLIGHT_BEGIN_TARGET

/// Where a pixel falls in a texture, and how far that moves with each pixel right and down.
template <class Float>
struct TexturePoint {
  Float u, v;
  Float du_dx, dv_dx;
  Float du_dy, dv_dy;
};

/// The four texels around a point in one mip level.
template <class Int>
struct Footprint {
  LaneArray<int, lanes_in<Int>> top_left;  ///< Its index among the chain's texels.
  Int across, down;                        ///< How far the point is past it, as weights for `lerp`.
};

enum class Taps { nearest, one_level, two_levels };

/// The texels that one sample blends. It holds for any image of the same size.
template <class Int>
struct Lookup {
  Footprint<Int> finer, coarser;
  Int towards_coarser;
  Taps taps;
};

/// Brings any coordinate, even NaN, to between 0 and 1.
template <class Float>
SCANLIGHT_INLINE Float wrap(Wrap mode, Float coordinate) {
  if (mode == Wrap::repeat) return min(coordinate - floor(coordinate), 1.0f);
  if (mode == Wrap::mirror)
    coordinate = abs(coordinate - 2.0f * floor(mul_add(coordinate, 0.5f, 0.5f)));
  return clamp(coordinate, 0.0f, 1.0f);
}

/// The level at which one pixel's step is one texel long: 0 is the full image, 1 half its size.
/// It is given in 256ths of a level.
template <class Float>
SCANLIGHT_INLINE IntOf<Float> mip_level(const MipChain& image, const TexturePoint<Float>& point) {
  const Float width = to_float(image.width), height = to_float(image.height);
  const Float across_u = point.du_dx * width, across_v = point.dv_dx * height;
  const Float down_u = point.du_dy * width, down_v = point.dv_dy * height;
  const Float step_squared = max(mul_add(across_u, across_u, across_v * across_v),
                                 mul_add(down_u, down_u, down_v * down_v));
  // log2(step) is half of log2(step^2).
  return min(log2_in_128ths(max(step_squared, 1.0f)), image.last_level * 256);
}

/// The level that a filter reads, in 256ths.
template <class Float>
SCANLIGHT_INLINE IntOf<Float> level_for(Filter filter, const MipChain& image,
                                        const TexturePoint<Float>& point) {
  if (filter == Filter::nearest || filter == Filter::bilinear) return 0;
  const IntOf<Float> level = mip_level(image, point);
  return filter == Filter::trilinear ? level : (level + 128) & ~255;
}

/// In 256ths of a texel, from the centre of the border's texel. `period` is the level's own size in
/// those. Only a texture that repeats may blend with its border.
template <class Float>
SCANLIGHT_INLINE IntOf<Float> texel_position(Wrap mode, Float coordinate, Float period) {
  Float position = coordinate * period;
  if (mode != Wrap::repeat) position = min(max(position, 128.0f), period - 128.0f);
  return nearest_int(position) + 128;
}

/// `Level` is a plain int when it is the same in every lane, which saves much of the work.
template <class Float, class Level>
SCANLIGHT_INLINE void find_footprint(const MipChain& image, Sampler sampler, Float u, Float v,
                                     Level level, Footprint<IntOf<Float>>& footprint) {
  constexpr int levels = MipChain::max_levels;
  const auto x =
      texel_position<Float>(sampler.wrap_u, u, look_up<levels>(image.periods_u.data(), level));
  const auto y =
      texel_position<Float>(sampler.wrap_v, v, look_up<levels>(image.periods_v.data(), level));
  const Level start = look_up<levels>(image.level_start.data(), level);
  store((y >> 8) * image.row_stride + (x >> 8) + start, footprint.top_left.data());
  footprint.across = byte_pair_weights(x);
  footprint.down = byte_pair_weights(y);
}

template <class Float, class Level>
SCANLIGHT_INLINE void find_footprints(const MipChain& image, Sampler sampler, Float u, Float v,
                                      Level finer, Lookup<IntOf<Float>>& lookup) {
  find_footprint(image, sampler, u, v, finer, lookup.finer);
  if (lookup.taps == Taps::two_levels)
    find_footprint(image, sampler, u, v, min(finer + 1, image.last_level), lookup.coarser);
}

/// A point in a mip chain: between 0 and 1 in u and v, and in 256ths of a level.
template <class Float>
struct ChainPoint {
  Float u, v;
  IntOf<Float> level;
};

template <class Float>
SCANLIGHT_INLINE ChainPoint<Float> point_in_chain(const MipChain& image, Sampler sampler,
                                                  const TexturePoint<Float>& point) {
  return {wrap(sampler.wrap_u, point.u), wrap(sampler.wrap_v, point.v),
          level_for(sampler.filter, image, point)};
}

template <class Float>
SCANLIGHT_INLINE void locate(const MipChain& image, Sampler sampler, const ChainPoint<Float>& point,
                             Lookup<IntOf<Float>>& lookup) {
  using Int = IntOf<Float>;
  const auto& [u, v, level] = point;
  if (sampler.filter == Filter::nearest) {
    const Int x = min(nearest_int(floor(u * to_float(image.width))), image.width - 1);
    const Int y = min(nearest_int(floor(v * to_float(image.height))), image.height - 1);
    store((y + 1) * image.row_stride + (x + 1), lookup.finer.top_left.data());  // past the border
    lookup.taps = Taps::nearest;
    return;
  }

  lookup.taps = all((level & 0xFF) == 0) ? Taps::one_level : Taps::two_levels;
  lookup.towards_coarser = byte_pair_weights(level);
  const Int finer = level >> 8;
  if (const int first = first_lane(finer); all(finer == first)) {
    find_footprints(image, sampler, u, v, first, lookup);
  } else {
    find_footprints(image, sampler, u, v, finer, lookup);
  }
}

/// Blends a texel with its right-hand neighbour.
template <class Int>
SCANLIGHT_INLINE Texel<Int> blend_across(Int left, Int right, const Footprint<Int>& footprint) {
  return lerp(to_texel(left), to_texel(right), footprint.across);
}

struct OneImage {
  const int* texels;
  int row_stride;

  /// The upper row of a footprint for a `down` of 0, and the lower for 1.
  template <class Int>
  [[nodiscard]] SCANLIGHT_INLINE Texel<Int> row(int down, const Footprint<Int>& footprint) const {
    const Quad<Int> run =
        gather_quads<Int>(texels + std::ptrdiff_t{down} * row_stride, footprint.top_left.data());
    return blend_across(run.a, run.b, footprint);
  }
};

template <class Source, class Int>
SCANLIGHT_INLINE auto bilinear(const Source& source, const Footprint<Int>& footprint) {
  const auto top = source.row(0, footprint);
  const auto bottom = source.row(1, footprint);
  return lerp(top, bottom, footprint.down);
}

/// Bilinear or trilinear.
template <class Source, class Int>
SCANLIGHT_INLINE auto fetch_filtered(const Source& source, const Lookup<Int>& lookup) {
  const auto finer = bilinear(source, lookup.finer);
  if (lookup.taps == Taps::one_level) return finer;
  return lerp(finer, bilinear(source, lookup.coarser), lookup.towards_coarser);
}

template <class Int>
SCANLIGHT_INLINE Texel<Int> fetch_texel(const OneImage& image, const Lookup<Int>& lookup) {
  if (lookup.taps != Taps::nearest) return fetch_filtered(image, lookup);
  return to_texel(gather_quads<Int>(image.texels, lookup.finer.top_left.data()).a);
}

template <class Float>
SCANLIGHT_NOINLINE Texel<IntOf<Float>> sample(const MipChain& image, Sampler sampler,
                                              const TexturePoint<Float>& point) {
  Lookup<IntOf<Float>> lookup;
  locate(image, sampler, point_in_chain(image, sampler, point), lookup);
  return fetch_texel({image.texels.data(), image.row_stride}, lookup);
}

SCANLIGHT_END_TARGET
