#pragma once

// Stage 7: the switch between the shading modes. Each mode's own file says where it lights and
// what it interpolates.
//
//   mode        for each polygon   for each vertex      for each pixel
//   wireframe                                           the line's colour
//   flat        lights it                               the polygon's colour
//   Gouraud                        lights it            interpolates the colour
//   Phong                          passes its normal    interpolates the normal, and lights it

#include "effects/finish.hpp"
#include "effects/surface_at.hpp"
#include "pipeline/modes/flat.hpp"
#include "pipeline/modes/gouraud.hpp"
#include "pipeline/modes/phong.hpp"
#include "pipeline/modes/unlit.hpp"
#include "pipeline/modes/wireframe.hpp"

SCANLIGHT_BEGIN_TARGET

/// Once for each draw: what its vertices and polygons will hand on to its pixels.
constexpr void choose_varyings(Draw& draw) {
  add_surface_varyings(draw);
  switch (draw.shading) {
    case Mode::flat: add_flat_varyings(draw); break;
    case Mode::gouraud: add_gouraud_varyings(draw); break;
    case Mode::phong: add_phong_varyings(draw); break;
    case Mode::wireframe:
    case Mode::unlit: break;
  }
}

/// Only flat shading has work to do for a whole polygon.
constexpr bool shades_polygons(const Draw& draw) { return draw.shading == Mode::flat; }

template <class Float>
SCANLIGHT_INLINE void shade_vertex(const View& view, const Draw& draw,
                                   const Surface<Float>& material, const Entry& vertex, Side side,
                                   const VaryingWriter<Float>& out) {
  pass_surface(view, draw, vertex, out);
  switch (draw.shading) {
    case Mode::gouraud: gouraud_vertex(view, draw, material, vertex, side, out); break;
    case Mode::phong: phong_vertex(draw, vertex, side, out); break;
    case Mode::wireframe:
    case Mode::flat:
    case Mode::unlit: break;
  }
}

/// The result is premultiplied, and in the working colour space.
template <class Float, class Planes>
SCANLIGHT_INLINE Rgba<Float> shade_fragment(const View& view, const Draw& draw,
                                            const Surface<Float>& material, const Planes& planes,
                                            const Place<Float>& place) {
  Surface<Float> room;
  const Surface<Float>& surface = surface_at(view, draw, material, planes, place, room);
  Rgb<Float> color;
  switch (draw.shading) {
    case Mode::wireframe: color = wireframe_color(surface); break;
    case Mode::flat: color = flat_color(view, draw, surface, planes, place); break;
    case Mode::gouraud: color = gouraud_color(view, draw, surface, planes, place); break;
    case Mode::phong: color = phong_color(view, draw, surface, planes, place); break;
    default: color = unlit_color(surface); break;
  }
  return finish(view, draw, surface, planes, place, color);
}

SCANLIGHT_END_TARGET
