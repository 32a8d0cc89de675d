#pragma once

// The steps after lighting. A plain draw has none of them.

#include "effects/alpha.hpp"
#include "effects/fog.hpp"
#include "effects/user_shader.hpp"

SCANLIGHT_BEGIN_TARGET

template <class Float, class Planes>
SCANLIGHT_INLINE Rgba<Float> apply_effects(const View& view, const Draw& draw,
                                           const Surface<Float>& surface, const Planes& planes,
                                           const Place<Float>& place, Rgb<Float> color) {
  if (draw.shader) color = apply_user_shader(view, draw, surface, planes, place, color);
  if (view.fogged) color = apply_fog(view, draw, place, color);
  if (Planes::may_be_layer && draw.pass == Pass::layer) return apply_alpha(draw, surface, color);
  return {color, 1.0f};
}

/// The result is premultiplied. Its alpha is 1 unless the draw is a layer.
template <class Float, class Planes>
SCANLIGHT_INLINE Rgba<Float> finish(const View& view, const Draw& draw,
                                    const Surface<Float>& surface, const Planes& planes,
                                    const Place<Float>& place, const Rgb<Float>& color) {
  if (!draw.shader && !view.fogged && draw.pass != Pass::layer) return {color, 1.0f};
  return apply_effects(view, draw, surface, planes, place, color);
}

SCANLIGHT_END_TARGET
