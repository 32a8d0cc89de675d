#pragma once

// Reflectance: how much of the light from one direction a surface sends towards the eye.
//
// Lambert's law gives the diffuse part. The highlight is Blinn's (1977) or, if the scene asks for
// it, Phong's own (1975).

#include "frame/surface.hpp"

SCANLIGHT_BEGIN_TARGET

/// R: the light's direction, mirrored about the normal.
template <class Float>
SCANLIGHT_INLINE Vec3<Float> reflection(const Vec3<Float>& n, const Vec3<Float>& l, Float n_dot_l) {
  return mul_add(n, n_dot_l + n_dot_l, -l);
}

/// N.H or R.V: 1 where the surface mirrors the light straight into the eye.
template <class Float>
SCANLIGHT_INLINE Float highlight_cosine(Highlight kind, const Vec3<Float>& n, const Vec3<Float>& l,
                                        const Vec3<Float>& v, Float n_dot_l) {
  if (kind == Highlight::reflection) return dot(reflection(n, l, n_dot_l), v);
  const Vec3<Float> halfway = l + v;  // H, once it is divided by its length
  return dot(n, halfway) / length(halfway);
}

/// What kd and ks are to be multiplied by, for a light in front of the surface. N, L and V are unit
/// vectors along the normal, towards the light and towards the eye.
template <class Float>
SCANLIGHT_INLINE LightAmounts<Float> blinn_phong(Highlight kind, const Vec3<Float>& n,
                                                 const Vec3<Float>& l, const Vec3<Float>& v,
                                                 const Surface<Float>& surface) {
  const Float n_dot_l = dot(n, l);
  if (!surface.shiny) return {n_dot_l, 0.0f};
  const Float cosine = highlight_cosine(kind, n, l, v, n_dot_l);
  const BoolOf<Float> in_highlight = n_dot_l > 0.0f && cosine > surface.faintest_cosine;
  if (!any(in_highlight)) return {n_dot_l, 0.0f};
  const Float highlight = power(min(cosine, 1.0f), surface.shininess);
  return {n_dot_l, select(in_highlight, highlight, Float(0.0f))};
}

SCANLIGHT_END_TARGET
