#pragma once

// The lighting equation, the same for flat, Gouraud and Phong shading. The modes differ only in
// where they call it: once for a polygon, at each vertex, or at each pixel.
//
//   I = emissive + ambient * ka + sum over lights of color * falloff * (kd * N.L + ks * highlight)

#include "pipeline/draw.hpp"
#include "pipeline/power.hpp"
#include "pipeline/probe.hpp"
#include "pipeline/shadow.hpp"

SCANLIGHT_BEGIN_TARGET

/// A material's numbers. In lanes, each pixel can have its own.
template <class Float>
struct Surface {
  Rgb<Float> diffuse;  ///< kd
  Float opacity;
  Rgb<Float> specular;  ///< ks
  Float shininess;
  Rgb<Float> ambient;  ///< The ambient light times ka.
  Float faintest_cosine;
  Rgb<Float> emissive;
  Float alpha_cutoff;
};

template <class Float, class Number>
SCANLIGHT_INLINE Surface<Float> surface_from(const Quad<Number>& diffuse,
                                             const Quad<Number>& specular,
                                             const Quad<Number>& ambient,
                                             const Quad<Number>& emissive) {
  return {{diffuse.a, diffuse.b, diffuse.c},    diffuse.d,
          {specular.a, specular.b, specular.c}, specular.d,
          {ambient.a, ambient.b, ambient.c},    ambient.d,
          {emissive.a, emissive.b, emissive.c}, emissive.d};
}

template <class Float>
SCANLIGHT_INLINE Surface<Float> surface_of(const Draw& draw) {
  const auto& [diffuse, specular, ambient, emissive] = draw.surface;
  return surface_from<Float>(diffuse, specular, ambient, emissive);
}

/// Below this cosine a highlight is under 2^-13, a thirtieth of a level, and counts as none.
inline float faintest_cosine(float shininess) { return exp2(max(-13 / shininess, -40.0f)); }

/// A place to light, in view space.
template <class Float>
struct SurfacePoint {
  Vec3<Float> position;
  Vec3<Float> normal;  ///< N, unit length.
};

/// How a light arrives at a point.
template <class Float>
struct Incidence {
  Vec3<Float> to_light;  ///< L, unit length.
  Float falloff;
};

template <class Float>
SCANLIGHT_INLINE Incidence<Float> incidence(const ViewLight& light, const Vec3<Float>& position) {
  if (light.type == LightType::directional) return {splat<Float>(light.backward), 1.0f};

  const Vec3<Float> offset = splat<Float>(light.position) - position;
  const Float left_of_range =
      light.range > 0 ? max(1.0f - length_squared(offset) * (1 / (light.range * light.range)), 0.0f)
                      : Float(1.0f);
  if (light.range > 0 && !any(left_of_range > 0.0f)) return {offset, 0.0f};

  const Float distance = length(offset);
  const Vec3<Float> to_light = offset * (1.0f / distance);
  Float falloff = 1.0f;
  if (light.fades) {
    const auto& [constant, linear, quadratic] = light.attenuation;
    falloff = 1.0f / mul_add(mul_add(distance, quadratic, linear), distance, constant);
  }
  if (light.range > 0) falloff = falloff * left_of_range * left_of_range;
  if (light.type == LightType::spot) {
    const Float cosine_to_axis = dot(to_light, splat<Float>(light.backward));
    falloff = falloff * clamp((cosine_to_axis - light.rim_cosine) * light.rim_hardness, 0.0f, 1.0f);
  }
  return {to_light, falloff};
}

/// V, unit length. Lines of sight are parallel for an orthographic camera.
template <class Float>
SCANLIGHT_INLINE Vec3<Float> direction_to_eye(const View& view, const Vec3<Float>& position) {
  return view.perspective ? position * (-1.0f / length(position)) : splat<Float>({0, 0, 1});
}

/// R: the light's direction, mirrored about the normal.
template <class Float>
SCANLIGHT_INLINE Vec3<Float> reflection(const Vec3<Float>& normal, const Vec3<Float>& to_light,
                                        Float n_dot_l) {
  return mul_add(normal, n_dot_l + n_dot_l, -to_light);
}

/// N.H or R.V: 1 where the surface mirrors the light straight into the eye.
template <class Float>
SCANLIGHT_INLINE Float highlight_cosine(const View& view, const Vec3<Float>& normal,
                                        const Vec3<Float>& to_light, const Vec3<Float>& to_eye,
                                        Float n_dot_l) {
  if (view.highlight == Highlight::reflection) {
    const Vec3<Float> mirrored = reflection(normal, to_light, n_dot_l);
    const Float r_dot_v = dot(mirrored, to_eye);
    watch(view, &Probe::light_mirrors, mirrored, r_dot_v);
    return r_dot_v;
  }
  const Vec3<Float> halfway = to_light + to_eye;  // H, once divided by its length
  const Float n_dot_h = dot(normal, halfway) / length(halfway);
  watch(view, &Probe::light_mirrors, halfway, n_dot_h);
  return n_dot_h;
}

/// The light that leaves a point, in two parts, because a texture tints only the first.
template <class Float>
struct Reflected {
  Rgb<Float> body;       ///< Ambient and diffuse.
  Rgb<Float> highlight;  ///< Specular.
};

/// Phong shading looks shadows up as it lights. The other modes light both ways, and mix at the
/// pixel.
enum class Shadows { looked_up, nowhere, everywhere };

template <class Float>
SCANLIGHT_INLINE Reflected<Float> light_point(const View& view, const Draw& draw,
                                              const Surface<Float>& surface,
                                              const SurfacePoint<Float>& point, Shadows shadows) {
  const Float zero = 0.0f;
  Rgb<Float> diffuse_light{zero, zero, zero};
  Rgb<Float> specular_light{zero, zero, zero};
  const Vec3<Float> to_eye =
      draw.shiny ? direction_to_eye(view, point.position) : splat<Float>({0, 0, 0});
  watch(view, &Probe::lighting_starts, point.position, point.normal, to_eye);

  for (const ViewLight& light : view.lights) {
    const bool has_shadow = draw.shadows > 0 && light.shadow_map != nullptr;
    if (has_shadow && shadows == Shadows::everywhere) continue;
    const Incidence<Float> arriving = incidence(light, point.position);
    const Vec3<Float> to_light = arriving.to_light;
    const Float n_dot_l = dot(point.normal, to_light);
    const BoolOf<Float> lit = light.type == LightType::directional
                                  ? n_dot_l > zero
                                  : n_dot_l > zero && arriving.falloff > zero;
    Float falloff = arriving.falloff;
    if (has_shadow && shadows == Shadows::looked_up && any(lit))
      falloff = falloff * visibility(*light.shadow_map, Vec3<Float>{point.position});
    watch(view, &Probe::light_arrives, light, to_light, falloff, n_dot_l);
    if (!any(lit)) continue;
    const Rgb<Float> color = splat<Float>(light.color);
    diffuse_light = mul_add(color, select(lit, falloff * n_dot_l, zero), diffuse_light);

    if (!draw.shiny) continue;
    const Float cosine = highlight_cosine(view, point.normal, to_light, to_eye, n_dot_l);
    const BoolOf<Float> gleams = lit && cosine > surface.faintest_cosine;
    if (!any(gleams)) continue;
    const Float highlight = power(min(cosine, 1.0f), surface.shininess);
    watch(view, &Probe::light_gleams, highlight);
    specular_light = mul_add(color, select(gleams, falloff * highlight, zero), specular_light);
  }
  const Reflected<Float> reflected{mul_add(surface.diffuse, diffuse_light, surface.ambient),
                                   surface.specular * specular_light};
  watch(view, &Probe::lighting_ends, reflected.body, reflected.highlight);
  return reflected;
}

SCANLIGHT_END_TARGET
