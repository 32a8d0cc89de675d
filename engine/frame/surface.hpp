#pragma once

#include "frame/draw.hpp"
#include "lanes/power.hpp"
#include "lanes/vec3.hpp"

SCANLIGHT_BEGIN_TARGET

/// All that lighting needs to know of a material at one point. It starts as the material's own
/// numbers, and maps and vertex colours then change it.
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
  Vec3<Float> mapped_normal;  ///< A normal map's, along the tangent, the bitangent and the normal.
  bool shiny;                 ///< False if ks is zero, which saves working out the highlight.
};

template <class Float, class Number>
SCANLIGHT_INLINE Surface<Float> surface_from(const Quad<Number>& diffuse,
                                             const Quad<Number>& specular,
                                             const Quad<Number>& ambient,
                                             const Quad<Number>& emissive, bool shiny) {
  return {{diffuse.a, diffuse.b, diffuse.c},
          diffuse.d,
          {specular.a, specular.b, specular.c},
          specular.d,
          {ambient.a, ambient.b, ambient.c},
          ambient.d,
          {emissive.a, emissive.b, emissive.c},
          emissive.d,
          {0.0f, 0.0f, 1.0f},
          shiny};
}

template <class Float>
SCANLIGHT_INLINE Surface<Float> material_of(const Draw& draw) {
  const auto& [diffuse, specular, ambient, emissive] = draw.surface;
  return surface_from<Float>(diffuse, specular, ambient, emissive, draw.shiny);
}

/// Field by field, as a compiler would otherwise call memcpy for so large a struct.
template <class Float>
SCANLIGHT_INLINE void copy_surface(const Surface<Float>& from, Surface<Float>& to) {
  to.diffuse = from.diffuse;
  to.opacity = from.opacity;
  to.specular = from.specular;
  to.shininess = from.shininess;
  to.ambient = from.ambient;
  to.faintest_cosine = from.faintest_cosine;
  to.emissive = from.emissive;
  to.alpha_cutoff = from.alpha_cutoff;
  to.shiny = from.shiny;
}

/// A texel or a vertex colour multiplies ka and kd, but not the highlight.
template <class Float>
SCANLIGHT_INLINE void tint(Surface<Float>& surface, const Rgb<Float>& color) {
  surface.diffuse = surface.diffuse * color;
  surface.ambient = surface.ambient * color;
}

/// Below this cosine a highlight is under 2^-13, a thirtieth of a level, and counts as none.
inline float faintest_cosine(float shininess) { return exp2(max(-13 / shininess, -40.0f)); }

/// The light that the lamps bring to a point, before kd and ks colour it.
template <class Float>
struct Illumination {
  Rgb<Float> diffuse;                   ///< The sum of color * falloff * N.L
  Rgb<Float> specular;                  ///< The sum of color * falloff * highlight
  Rgb<Float> ambient = white<Float>();  ///< The share of the ambient light.
};

/// Multiplying the light has the same effect as tinting the surface.
template <class Float>
SCANLIGHT_INLINE void tint(Illumination<Float>& light, const Rgb<Float>& color) {
  light.ambient = light.ambient * color;
  light.diffuse = light.diffuse * color;
}

/// One lamp's part in that, before its own colour multiplies it.
template <class Float>
struct LightAmounts {
  Float diffuse, specular;
};

/// Multiplied by a share in the lanes that are lit, and zero in the others.
template <class Float>
SCANLIGHT_INLINE LightAmounts<Float> dimmed(const LightAmounts<Float>& amounts, Float share,
                                            BoolOf<Float> lit) {
  return {select(lit, share * amounts.diffuse, Float(0.0f)),
          select(lit, share * amounts.specular, Float(0.0f))};
}

template <class Float>
SCANLIGHT_INLINE void add_light(Illumination<Float>& sum, const Color& color,
                                const LightAmounts<Float>& amounts) {
  sum.diffuse = mul_add(splat<Float>(color), amounts.diffuse, sum.diffuse);
  sum.specular = mul_add(splat<Float>(color), amounts.specular, sum.specular);
}

SCANLIGHT_END_TARGET
