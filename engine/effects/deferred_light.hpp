#pragma once

// Flat and Gouraud shading with maps or shadows, which change from pixel to pixel. The lighting is
// still done at the polygon or the vertices, but they hand on the light instead of a colour. Each
// pixel then reflects that light from its own surface.
//
// A light that casts shadows is handed on apart from the others, so that its shadow takes away
// that light and no other.

#include "effects/shadow_lookup.hpp"
#include "effects/surface_at.hpp"

SCANLIGHT_BEGIN_TARGET

constexpr void add_deferred_light_varyings(Draw& draw, Delivery delivery) {
  // A vertex's colour is clamped before it is interpolated, and what it comes to depends on the
  // pixel's shadows. So the pixel needs each corner's light, not just the blend of the three.
  if (draw.shadows > 0 && delivery == Delivery::interpolated) {
    delivery = Delivery::by_corner;
    draw.varyings.add(Varying::barycentric, Delivery::interpolated);
  }
  draw.varyings.add(Varying::diffuse_light, delivery);
  if (draw.shiny) draw.varyings.add(Varying::specular_light, delivery);
  if (draw.vertex_colors) draw.varyings.add(Varying::color, delivery);
  if (draw.shadows > 0) draw.varyings.add(Varying::shadowed_light, delivery, draw.shadows);
}

/// `light` leaves out the lights that cast shadows. amounts_of(lamp) gives one of those unshadowed.
template <class Float, class AmountsOf>
SCANLIGHT_INLINE void pass_light(const View& view, const Draw& draw, const Entry& entry,
                                 Illumination<Float>& light, const AmountsOf& amounts_of,
                                 const VaryingWriter<Float>& out) {
  if (draw.vertex_colors) {
    const Rgb<Float> color = vertex_color<Float>(view, entry);
    out.set(Varying::color, color);
    // The textbook interpolates the product, which is not the product of the two interpolated.
    if (draw.varyings.delivery(Varying::color) == Delivery::interpolated)
      light.diffuse = light.diffuse * color;
  }
  out.set(Varying::diffuse_light, light.diffuse);
  if (draw.shiny) out.set(Varying::specular_light, light.specular);

  int copy = 0;
  for (const ViewLight& lamp : view.lights) {
    if (draw.shadows == 0 || !lamp.casts_shadows) continue;
    const LightAmounts<Float> amounts = amounts_of(lamp);
    out.set(Varying::shadowed_light, 0, amounts.diffuse, copy);
    out.set(Varying::shadowed_light, 1, amounts.specular, copy++);
  }
}

/// For flat shading.
template <class Float, class Planes>
SCANLIGHT_INLINE Illumination<Float> light_from_polygon(const View& view, const Draw& draw,
                                                        const Planes& planes,
                                                        const Place<Float>& place) {
  Illumination<Float> light{planes.constant(Varying::diffuse_light), black<Float>()};
  if (draw.shiny) light.specular = planes.constant(Varying::specular_light);
  if (draw.shadows > 0) {
    const ShadowReceiver<Float> receiver = receiver_at(view, planes, place);
    int copy = 0;
    for (const ViewLight& lamp : view.lights) {
      if (!lamp.casts_shadows) continue;
      const Vec3<Float> amounts = planes.constant(Varying::shadowed_light, copy++);
      const Float seen = visibility(view, lamp, receiver, amounts.x > 0.0f);
      add_light(light, lamp.color, {amounts.x * seen, amounts.y * seen});
    }
  }
  if (draw.vertex_colors) tint(light, planes.constant(Varying::color));
  return light;
}

/// For Gouraud shading without shadows.
template <class Float, class Planes>
SCANLIGHT_INLINE Illumination<Float> light_from_vertices(const Draw& draw,
                                                         const Surface<Float>& surface,
                                                         const Planes& planes,
                                                         const Place<Float>& place) {
  Illumination<Float> light{interpolate3(planes, Varying::diffuse_light, place), black<Float>()};
  if (surface.shiny) light.specular = interpolate3(planes, Varying::specular_light, place);
  // The diffuse light has been multiplied by the vertices' colours already.
  if (draw.vertex_colors) light.ambient = interpolate3(planes, Varying::color, place);
  return light;
}

template <class Float, class Planes>
SCANLIGHT_INLINE std::array<Rgb<Float>, 3> at_corners(const Planes& planes, Varying varying) {
  const Vec3<Float> red = planes.corners(varying, 0), green = planes.corners(varying, 1),
                    blue = planes.corners(varying, 2);
  return {{{red.x, green.x, blue.x}, {red.y, green.y, blue.y}, {red.z, green.z, blue.z}}};
}

/// For Gouraud shading with shadows: each corner is lit as if it lay in this pixel's shadows.
/// reflect(surface, light) is the lighting equation.
template <auto reflect, class Float, class Planes>
SCANLIGHT_NOINLINE Rgb<Float> blend_shadowed_corners(const View& view, const Draw& draw,
                                                     const Surface<Float>& surface,
                                                     const Planes& planes,
                                                     const Place<Float>& place) {
  const auto diffuse = at_corners<Float>(planes, Varying::diffuse_light);
  std::array<Rgb<Float>, 3> specular{black<Float>(), black<Float>(), black<Float>()};
  if (draw.shiny) specular = at_corners<Float>(planes, Varying::specular_light);
  std::array<Illumination<Float>, 3> lights{
      {{diffuse[0], specular[0]}, {diffuse[1], specular[1]}, {diffuse[2], specular[2]}}};

  const ShadowReceiver<Float> receiver = receiver_at(view, planes, place);
  int copy = 0;
  for (const ViewLight& lamp : view.lights) {
    if (!lamp.casts_shadows) continue;
    const Vec3<Float> matte = planes.corners(Varying::shadowed_light, 0, copy);
    const Vec3<Float> gloss = planes.corners(Varying::shadowed_light, 1, copy++);
    const Float seen = visibility(view, lamp, receiver, matte.x + matte.y + matte.z > 0.0f);
    add_light(lights[0], lamp.color, {matte.x * seen, gloss.x * seen});
    add_light(lights[1], lamp.color, {matte.y * seen, gloss.y * seen});
    add_light(lights[2], lamp.color, {matte.z * seen, gloss.z * seen});
  }

  std::array<Rgb<Float>, 3> tints{white<Float>(), white<Float>(), white<Float>()};
  if (draw.vertex_colors) tints = at_corners<Float>(planes, Varying::color);
  const Float b = interpolate(planes.plane(Varying::barycentric, 0), place);
  const Float c = interpolate(planes.plane(Varying::barycentric, 1), place);
  const std::array<Float, 3> weights{1.0f - b - c, b, c};
  Rgb<Float> color = black<Float>();
  for (int corner = 0; corner < 3; ++corner) {
    tint(lights[corner], tints[corner]);
    const Rgb<Float> lit = reflect(surface, lights[corner]);
    color = mul_add(draw.mapped.empty() ? saturate(lit) : lit, weights[corner], color);
  }
  return color;
}

SCANLIGHT_END_TARGET
