#pragma once

// A fragment's alpha: where it comes from, and what each AlphaMode does with it.

#include "effects/maps.hpp"
#include "prepared/alpha_coverage.hpp"

SCANLIGHT_BEGIN_TARGET

/// A cut-out's mip levels are made for a test at `mip_alpha_cutoff`. This undoes that, as far as
/// the sample has gone from the full image into them.
template <class Float>
SCANLIGHT_NOINLINE Float restore_cutoff(const BoundMap& map, const TexturePoint<Float>& point,
                                        Float alpha) {
  const Float share =
      to_float(min(level_for(map.sampler.filter, *map.image, point), 256)) * (1.0f / 256);
  return moved_alpha<Float>(alpha,
                            mul_add(share, mip_alpha_cutoff - map.alpha_cutoff, map.alpha_cutoff),
                            map.alpha_cutoff);
}

/// The material's opacity, times the alphas of the maps and of the vertices.
template <class Float, class Planes>
SCANLIGHT_INLINE Float opacity_at(const View& view, const Draw& draw, Float opacity,
                                  const Texels<Float>& texels, const Planes& planes,
                                  const Place<Float>& place) {
  for (const Map map : draw.mapped& alpha_maps) {
    Float alpha = color_of(texels[map]).alpha;
    if (const BoundMap& bound = (*texels.maps)[map]; bound.alpha_cutoff != mip_alpha_cutoff)
      alpha = restore_cutoff(bound, texture_point(view, planes, place, bound.uv), alpha);
    opacity = opacity * alpha;
  }
  if (!draw.vertex_alpha) return opacity;
  if (draw.shading == Mode::flat) return opacity * planes.constant(Varying::alpha).x;
  return opacity * interpolate(planes.plane(Varying::alpha, 0), place);
}

/// A cut-out has to know this before it may write its depth.
template <class Float, class Planes>
SCANLIGHT_INLINE BoolOf<Float> passes_alpha_test(const View& view, const Draw& draw,
                                                 const Surface<Float>& material,
                                                 const Planes& planes, const Place<Float>& place) {
  const auto& texels = texels_at(view, draw, planes, place, draw.mapped & alpha_maps);
  return opacity_at(view, draw, material.opacity, texels, planes, place) >= material.alpha_cutoff;
}

/// A layer's premultiplied colour. One that only adds light covers nothing, so it has no alpha.
template <class Float>
SCANLIGHT_INLINE Rgba<Float> apply_alpha(const Draw& draw, const Surface<Float>& surface,
                                         const Rgb<Float>& color) {
  Float alpha = 1.0f;
  if (draw.alpha_mode == AlphaMode::cutout) {
    alpha = select(surface.opacity >= surface.alpha_cutoff, alpha, Float(0.0f));
  } else if (draw.alpha_mode != AlphaMode::opaque) {
    alpha = clamp(surface.opacity, 0.0f, 1.0f);
  }
  return {color * alpha, draw.alpha_mode == AlphaMode::additive ? Float(0.0f) : alpha};
}

SCANLIGHT_END_TARGET
