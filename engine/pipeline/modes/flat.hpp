#pragma once

// Flat shading: a polygon has one colour all over.
//
//   lit            once for each polygon, at its centre and with its own normal
//   interpolated   depth

#include "pipeline/modes/light_ahead.hpp"

SCANLIGHT_BEGIN_TARGET

constexpr void add_flat_varyings(Draw& draw) { add_lit_varyings(draw, Delivery::constant); }

template <class Float>
SCANLIGHT_INLINE void flat_polygon(const View& view, const Draw& draw,
                                   const Surface<Float>& material, const Entry& polygon, Side side,
                                   const VaryingWriter<Float>& out) {
  light_ahead(view, draw, material, polygon, side, out);
  if (draw.vertex_alpha) pass_alpha(polygon, out);
}

template <class Float, class Planes>
SCANLIGHT_INLINE Rgb<Float> flat_color(const View& view, const Draw& draw,
                                       const Surface<Float>& surface, const Planes& planes,
                                       const Place<Float>& place) {
  if (!needs_light_at_pixels(draw)) return planes.constant(Varying::lit_color);

  return saturate(reflected_color(surface, light_from_polygon(view, draw, planes, place)));
}

SCANLIGHT_END_TARGET
