#pragma once

// The lighting equation, the same for flat, Gouraud and Phong shading. The modes differ only in
// where they call it: once for a polygon, at each vertex, or at each pixel.
//
//   I = emissive + ambient * ka + sum over lights of color * falloff * (kd * N.L + ks * highlight)

#include "frame/place.hpp"
#include "pipeline/blinn_phong.hpp"
#include "pipeline/incidence.hpp"

SCANLIGHT_BEGIN_TARGET

/// A place to light, in view space.
template <class Float>
struct SurfacePoint {
  Vec3<Float> position;
  Vec3<Float> normal;  ///< N, unit length.
  Vec3<Float> to_eye;  ///< V, unit length. Only a highlight needs it.
};

template <class Float>
SCANLIGHT_INLINE SurfacePoint<Float> surface_point(const View& view, const Surface<Float>& surface,
                                                   const Vec3<Float>& position,
                                                   const Vec3<Float>& normal) {
  return {position, normal, surface.shiny ? direction_to_eye(view, position) : black<Float>()};
}

/// One term of the sum, without its colours. shadows(light, lanes) is the share of a light that
/// gets past whatever is in its way. Returns false, and leaves `amounts` alone, if none arrives.
template <class Float, class Shadows>
SCANLIGHT_INLINE bool one_light(const View& view, const Draw& draw, const ViewLight& light,
                                const Surface<Float>& surface, const SurfacePoint<Float>& point,
                                const Shadows& shadows, LightAmounts<Float>& amounts) {
  Incidence<Float> ray = incidence(light, point.position);
  BoolOf<Float> lit = dot(point.normal, ray.to_light) > 0.0f && ray.falloff > 0.0f;
  if (draw.shadows > 0 && light.casts_shadows) {
    ray.falloff = ray.falloff * shadows(light, lit);
    lit = lit && ray.falloff > 0.0f;
  }
  if (!any(lit)) return false;
  amounts = blinn_phong(view.highlight, point.normal, ray.to_light, point.to_eye, surface);
  amounts = dimmed(amounts, ray.falloff, lit);
  return true;
}

/// One lighting call: adds up the light that every lamp brings to a point.
template <class Float, class Shadows>
SCANLIGHT_INLINE Illumination<Float> light_point(const View& view, const Draw& draw,
                                                 const Surface<Float>& surface,
                                                 const SurfacePoint<Float>& point,
                                                 const Shadows& shadows) {
  Illumination<Float> sum{black<Float>(), black<Float>()};
  for (const ViewLight& light : view.lights) {
    LightAmounts<Float> amounts;
    if (one_light(view, draw, light, surface, point, shadows, amounts))
      add_light(sum, light.color, amounts);
  }
  return sum;
}

/// The whole equation, before it is clamped.
template <class Float>
SCANLIGHT_INLINE Rgb<Float> reflected_color(const Surface<Float>& surface,
                                            const Illumination<Float>& light) {
  const Rgb<Float> body = mul_add(surface.diffuse, light.diffuse, surface.ambient * light.ambient);
  return mul_add(surface.specular, light.specular, body) + surface.emissive;
}

SCANLIGHT_END_TARGET
