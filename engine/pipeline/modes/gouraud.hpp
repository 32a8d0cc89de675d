#pragma once

// Gouraud shading (1971): the colour blends smoothly between the vertices. A highlight that falls
// between them is missed.
//
//   lit            at each vertex, with the vertex normal
//   interpolated   depth and colour

#include "pipeline/modes/light_ahead.hpp"

SCANLIGHT_BEGIN_TARGET

constexpr void add_gouraud_varyings(Draw& draw) { add_lit_varyings(draw, Delivery::interpolated); }

template <class Float>
SCANLIGHT_INLINE void gouraud_vertex(const View& view, const Draw& draw,
                                     const Surface<Float>& material, const Entry& vertex, Side side,
                                     const VaryingWriter<Float>& out) {
  light_ahead(view, draw, material, vertex, side, out);
}

template <class Float, class Planes>
SCANLIGHT_INLINE Rgb<Float> gouraud_color(const View& view, const Draw& draw,
                                          const Surface<Float>& surface, const Planes& planes,
                                          const Place<Float>& place) {
  if (!needs_light_at_pixels(draw))
    return saturate(interpolate3(planes, Varying::lit_color, place));

  if (draw.shadows > 0) {
    return saturate(blend_shadowed_corners<reflected_color<Float>>(
        view, draw, surface, copy_of(planes), copy_of(place)));
  }
  return saturate(reflected_color(surface, light_from_vertices(draw, surface, planes, place)));
}

SCANLIGHT_END_TARGET
