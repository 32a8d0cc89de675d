#pragma once

// What is behind everything: one colour, or the sky.

#include "frame/view.hpp"
#include "lanes/pixel.hpp"

SCANLIGHT_BEGIN_TARGET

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

SCANLIGHT_END_TARGET
