#pragma once

// Shadow mapping: a point is in shadow if the light sees something nearer in its direction.

#include "pipeline/transform.hpp"

SCANLIGHT_BEGIN_TARGET

/// The share of a row of four texels that a point is nearer than. The end ones count in part, so
/// the answer changes smoothly as the point moves.
template <class Float>
SCANLIGHT_INLINE Float lit_in_row(const Quad<Float>& depths, Float depth, Float fraction) {
  const Float zero = 0.0f, one = 1.0f;
  return select(depth >= depths.a, one - fraction, zero) + select(depth >= depths.b, one, zero) +
         select(depth >= depths.c, one, zero) + select(depth >= depths.d, fraction, zero);
}

/// From 0 in full shadow to 1. Averaging the test over 4x4 texels softens the edge
/// ("percentage-closer filtering"); averaging the depths themselves would mean nothing.
template <class Float>
SCANLIGHT_NOINLINE Float visibility(const ShadowMap& map, const Vec3<Float>& position) {
  const Vec3<Float> seen = transform_point(map.texels_from_view, position);  // z is the distance
  const Float one_over_w = map.perspective ? 1.0f / seen.z : Float(1.0f);
  const Float depth = map.perspective ? one_over_w * (1 + map.bias) : map.bias - seen.z;
  const Float x = seen.x * one_over_w, y = seen.y * one_over_w;  // of the first of the 4x4
  const Float last = to_float(map.size - 4);
  const BoolOf<Float> on_map =
      x >= 0.0f && y >= 0.0f && x <= last && y <= last && one_over_w > 0.0f;
  if (!any(on_map)) return 1.0f;

  const Float left = floor(clamp(x, Float(0.0f), last)), top = floor(clamp(y, Float(0.0f), last));
  std::array<int, lanes_in<Float>> first;
  store(nearest_int(top) * map.size + nearest_int(left), first.data());
  Float lit = 0.0f;
  for (int row = 0; row < 4; ++row) {
    Float weight = 1.0f;
    if (row == 0 || row == 3) weight = row == 0 ? 1.0f - (y - top) : y - top;
    lit = mul_add(
        lit_in_row(gather_quads<Float>(&map.depths[row * map.size], first.data()), depth, x - left),
        weight, lit);
  }
  // The outer rows and columns count in part, so the weights add up to 3 * 3. A hair over makes
  // full light exactly 1.
  return select(on_map, min(lit * (1.00001f / 9), 1.0f), Float(1.0f));
}

SCANLIGHT_END_TARGET
