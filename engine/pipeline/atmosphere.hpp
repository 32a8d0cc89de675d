#pragma once

// The sky behind everything, and the fog in front of it.

#include "pipeline/pixel.hpp"
#include "pipeline/transform.hpp"

SCANLIGHT_BEGIN_TARGET

template <class Float>
SCANLIGHT_INLINE Rgb<Float> mix(const Rgb<Float>& from, const Rgb<Float>& to, Float share) {
  return mul_add(to - from, share, from);
}

/// The bytes for a sample where nothing is drawn.
template <class Float>
SCANLIGHT_INLINE IntOf<Float> background_pixel(const View& view, Float x, Float y) {
  if (!view.sky) return static_cast<int>(view.background);
  const Vec3<Float> ray{mul_add(x, view.sky_step.x, view.sky_start.x),
                        mul_add(y, view.sky_step.y, view.sky_start.y), -1.0f};
  const Float height = dot(ray, splat<Float>(view.up)) / length(ray);  // the sine of the elevation
  const Float from_zenith = 1.0f - clamp(height, 0.0f, 1.0f);
  const Rgb<Float> above = mix(splat<Float>(view.sky->zenith), splat<Float>(view.sky->horizon),
                               from_zenith * from_zenith * from_zenith);
  return pack<Float>(
      {saturate(mix(above, splat<Float>(view.sky->ground), clamp(height * -4.0f, 0.0f, 1.0f))),
       1.0f});
}

/// From 0 in clear air to 1.
template <class Float>
SCANLIGHT_INLINE Float fog_at(const View& view, const Vec3<Float>& position) {
  return clamp((length(position) - view.fog_start) * view.fog_per_unit, 0.0f, 1.0f);
}

SCANLIGHT_END_TARGET
