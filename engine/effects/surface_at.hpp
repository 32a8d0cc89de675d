#pragma once

// The step before lighting: what the material is like at one fragment.

#include "effects/alpha.hpp"
#include "effects/maps.hpp"

SCANLIGHT_BEGIN_TARGET

/// Flat and Gouraud shading apply vertex colours themselves, where they light.
constexpr bool is_tinted_at_pixels(const Draw& draw) {
  return draw.vertex_colors && !is_lit_before_spans(draw);
}

/// Sets `surface_varies`, and adds the varyings that maps and alpha need in any mode. The texture
/// coordinates go first, where the tiled driver looks for them.
constexpr void add_surface_varyings(Draw& draw) {
  draw.surface_varies = !draw.mapped.empty() || draw.vertex_alpha || is_tinted_at_pixels(draw);
  if (draw.uv_count > 0) draw.varyings.add(Varying::uv, Delivery::interpolated, draw.uv_count);
  if (is_tinted_at_pixels(draw)) draw.varyings.add(Varying::color, Delivery::interpolated);
  if (draw.vertex_alpha) {
    draw.varyings.add(Varying::alpha,
                      draw.shading == Mode::flat ? Delivery::constant : Delivery::interpolated);
  }
}

/// That of a vertex, or the mean of a polygon's.
template <class Float>
SCANLIGHT_INLINE Rgb<Float> vertex_color(const View& view, const Entry& entry) {
  return to_working(view, fetch3<Float>(entry, Attribute::red));
}

template <class Float>
SCANLIGHT_INLINE void pass_alpha(const Entry& entry, const VaryingWriter<Float>& out) {
  out.set(Varying::alpha, 0, fetch<Float>(entry, Attribute::alpha));
}

/// The vertex half of `surface_at`.
template <class Float>
SCANLIGHT_INLINE void pass_surface(const View& view, const Draw& draw, const Entry& vertex,
                                   const VaryingWriter<Float>& out) {
  pass_texture_coordinates(draw, vertex, out);
  if (is_tinted_at_pixels(draw)) out.set(Varying::color, vertex_color<Float>(view, vertex));
  if (draw.vertex_alpha && draw.shading != Mode::flat) pass_alpha(vertex, out);
}

template <class Float, class Planes>
SCANLIGHT_INLINE const Surface<Float>& vary_surface(const View& view, const Draw& draw,
                                                    const Surface<Float>& material,
                                                    const Planes& planes, const Place<Float>& place,
                                                    Surface<Float>& surface) {
  copy_surface(material, surface);
  const auto& texels = texels_at(view, draw, planes, place, draw.mapped);
  apply_maps(view, draw.mapped, texels, surface);
  if (is_tinted_at_pixels(draw)) tint(surface, interpolate3(planes, Varying::color, place));
  if (Planes::may_be_layer && draw.pass == Pass::layer)
    surface.opacity = opacity_at(view, draw, surface.opacity, texels, planes, place);
  return surface;
}

/// The material, with its maps and the vertices' colours applied. That is made in `room`, unless it
/// is the material itself: in lanes, a Surface is too large to copy for nothing.
template <class Float, class Planes>
SCANLIGHT_INLINE const Surface<Float>& surface_at(const View& view, const Draw& draw,
                                                  const Surface<Float>& material,
                                                  const Planes& planes, const Place<Float>& place,
                                                  Surface<Float>& room) {
  return draw.surface_varies ? vary_surface(view, draw, material, planes, place, room) : material;
}

SCANLIGHT_END_TARGET
