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

/// What distance, a range and a spot's cone leave of a light, from 0 up.
template <class Float>
SCANLIGHT_INLINE Float falloff_of(const ViewLight& light, const Vec3<Float>& to_light,
                                  Float distance, Float within_range) {
  Float falloff = within_range * within_range;
  if (light.is_attenuated) {
    const auto& [constant, linear, quadratic] = light.attenuation;
    falloff = falloff / mul_add(mul_add(distance, quadratic, linear), distance, constant);
  }
  if (light.type != LightType::spot) return falloff;
  const Float cosine_to_axis = dot(to_light, splat<Float>(light.backward));
  return falloff * clamp((cosine_to_axis - light.rim_cosine) * light.rim_hardness, 0.0f, 1.0f);
}

template <class Float>
SCANLIGHT_INLINE Incidence<Float> incidence(const ViewLight& light, const Vec3<Float>& position) {
  if (light.type == LightType::directional) return {splat<Float>(light.backward), 1.0f};

  const Vec3<Float> offset = splat<Float>(light.position) - position;
  const Float within_range =
      max(mul_add(length_squared(offset), -light.per_range_squared, 1.0f), 0.0f);
  if (light.range > 0 && !any(within_range > 0.0f)) return {offset, 0.0f};
  const Float distance = length(offset);
  const Vec3<Float> to_light = offset * (1.0f / distance);
  return {to_light, light.fades ? falloff_of(light, to_light, distance, within_range) : 1.0f};
}

SCANLIGHT_END_TARGET
