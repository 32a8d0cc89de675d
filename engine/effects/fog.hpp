#pragma once

#include "frame/place.hpp"

SCANLIGHT_BEGIN_TARGET

/// From 0 in clear air to 1.
template <class Float>
SCANLIGHT_INLINE Float fog_at(const View& view, const Place<Float>& place) {
  return clamp((length(position_of(view, place)) - view.fog_start) * view.fog_per_unit, 0.0f, 1.0f);
}

/// What only adds light fades to nothing, as the fog's own colour is there already behind it.
template <class Float>
SCANLIGHT_INLINE Rgb<Float> apply_fog(const View& view, const Draw& draw, const Place<Float>& place,
                                      const Rgb<Float>& color) {
  const Color fog = draw.alpha_mode == AlphaMode::additive ? Color{0} : view.fog_color;
  return mix(color, splat<Float>(fog), fog_at(view, place));
}

SCANLIGHT_END_TARGET
