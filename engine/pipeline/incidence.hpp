#pragma once

// The three kinds of lamp: where each one's light comes from, and how it fades.

#include "frame/view.hpp"
#include "lanes/vec3.hpp"

SCANLIGHT_BEGIN_TARGET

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
  const Float within_range =
      light.range > 0 ? max(1.0f - length_squared(offset) * (1 / (light.range * light.range)), 0.0f)
                      : Float(1.0f);
  if (light.range > 0 && !any(within_range > 0.0f)) return {offset, 0.0f};

  const Float distance = length(offset);
  const Vec3<Float> to_light = offset * (1.0f / distance);
  Float falloff = 1.0f;
  if (light.fades) {
    const auto& [constant, linear, quadratic] = light.attenuation;
    falloff = 1.0f / mul_add(mul_add(distance, quadratic, linear), distance, constant);
  }
  if (light.range > 0) falloff = falloff * within_range * within_range;
  if (light.type == LightType::spot) {
    const Float cosine_to_axis = dot(to_light, splat<Float>(light.backward));
    falloff = falloff * clamp((cosine_to_axis - light.rim_cosine) * light.rim_hardness, 0.0f, 1.0f);
  }
  return {to_light, falloff};
}

SCANLIGHT_END_TARGET
