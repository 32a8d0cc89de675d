#pragma once

// What flat and Gouraud shading share: lighting a point of the mesh before any span is drawn.

#include "effects/deferred_light.hpp"
#include "pipeline/lighting.hpp"
#include "pipeline/transform.hpp"

SCANLIGHT_BEGIN_TARGET

/// The lit colour, or if that has to wait for the pixel, the light.
constexpr void add_lit_varyings(Draw& draw, Delivery delivery) {
  if (needs_light_at_pixels(draw)) {
    add_deferred_light_varyings(draw, delivery);
  } else {
    draw.varyings.add(Varying::lit_color, delivery);
  }
}

/// A vertex, or a polygon's centre.
template <class Float>
SCANLIGHT_INLINE SurfacePoint<Float> point_of(const View& view, const Draw& draw,
                                              const Surface<Float>& surface, const Entry& entry,
                                              Side side) {
  return surface_point(view, surface, model_to_view<Float>(draw, entry),
                       normal_to_view<Float>(draw, entry, side));
}

/// One lamp at a point, as if nothing shadowed it.
template <class Float>
struct UnshadowedLight {
  const View& view;
  const Draw& draw;
  const Surface<Float>& surface;
  const SurfacePoint<Float>& point;

  SCANLIGHT_INLINE LightAmounts<Float> operator()(const ViewLight& light) const {
    LightAmounts<Float> amounts{0.0f, 0.0f};
    one_light(view, draw, light, surface, point, AssumedShadows<Float>{1}, amounts);
    return amounts;
  }
};

template <class Float>
SCANLIGHT_NOINLINE void light_ahead(const View& view, const Draw& draw,
                                    const Surface<Float>& material, const Entry& entry, Side side,
                                    const VaryingWriter<Float>& out) {
  const SurfacePoint<Float> point = point_of(view, draw, material, entry, side);
  Illumination<Float> light = light_point(view, draw, material, point, AssumedShadows<Float>{0});
  if (needs_light_at_pixels(draw)) {
    pass_light(view, draw, entry, light, UnshadowedLight<Float>{view, draw, material, point}, out);
    return;
  }

  if (draw.vertex_colors) tint(light, vertex_color<Float>(view, entry));
  out.set(Varying::lit_color, saturate(reflected_color(material, light)));
}

SCANLIGHT_END_TARGET
