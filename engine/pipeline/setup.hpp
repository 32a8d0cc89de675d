#pragma once

// Stage 4: from three corners on the screen, work out how fast each value changes from pixel to
// pixel. Both drivers call `set_up_depth` and then `set_up_varyings`.

#include <array>

#include "effects/depth_bias.hpp"
#include "pipeline/clip.hpp"
#include "pipeline/cull.hpp"

SCANLIGHT_BEGIN_TARGET

/// How the barycentric weights of corners b and c change with each pixel right and down from a.
template <class Float>
struct Gradients {
  Float origin_x, origin_y;  ///< Corner a, on the scale where pixel centres are whole numbers.
  Float db_dx, db_dy;
  Float dc_dx, dc_dy;
};

template <class Int>
SCANLIGHT_INLINE FloatOf<Int> in_pixels(Int coordinate) {
  return to_float(coordinate - half_pixel) * (1.0f / subpixels);
}

template <class Float>
SCANLIGHT_INLINE Gradients<Float> triangle_gradients(const Corners<Float>& corners) {
  const auto& [a, b, c] = corners;
  const Float scale = float{subpixels} / signed_area(corners);
  return {in_pixels(a.x),
          in_pixels(a.y),
          to_float(a.y - c.y) * scale,
          to_float(c.x - a.x) * scale,
          to_float(b.y - a.y) * scale,
          to_float(a.x - b.x) * scale};
}

/// Along a line, values change only with the axis that it travels farther on.
template <class Float>
SCANLIGHT_INLINE Gradients<Float> line_gradients(const Corners<Float>& corners) {
  const Float dx = to_float(corners[1].x - corners[0].x);
  const Float dy = to_float(corners[1].y - corners[0].y);
  const BoolOf<Float> steep = abs(dy) >= abs(dx);
  const Float run = select(steep, dy, dx);
  const Float zero = 0.0f;
  const Float rate = select(run == zero, zero, float{subpixels} / run);
  return {in_pixels(corners[0].x),
          in_pixels(corners[0].y),
          select(steep, zero, rate),
          select(steep, rate, zero),
          zero,
          zero};
}

/// `values` has those at corners a, b and c as its x, y and z.
template <class Float>
SCANLIGHT_INLINE Plane<Float> plane_through(const Gradients<Float>& gradients,
                                            const Vec3<Float>& values) {
  const Float to_b = values.y - values.x;
  const Float to_c = values.z - values.x;
  return {values.x, mul_add(to_b, gradients.db_dx, to_c * gradients.dc_dx),
          mul_add(to_b, gradients.db_dy, to_c * gradients.dc_dy)};
}

template <class Float>
SCANLIGHT_INLINE DepthPlane<Float> depth_plane(const Gradients<Float>& gradients,
                                               const Vec3<Float>& depths) {
  return {plane_through(gradients, depths), min(min(depths.x, depths.y), depths.z),
          max(max(depths.x, depths.y), depths.z)};
}

/// The first half of set-up, which is all that the depth test needs.
template <class Float>
struct DepthSetup {
  Gradients<Float> gradients;
  Vec3<Float> corner_depths;
  DepthPlane<Float> tested_depth;  ///< With any bias.
};

template <class Float>
SCANLIGHT_INLINE DepthSetup<Float> set_up_depth(const Draw& draw, const Corners<Float>& corners) {
  const Gradients<Float> gradients =
      draw.primitive == Primitive::polygons ? triangle_gradients(corners) : line_gradients(corners);
  const Vec3<Float> depths{corners[0].depth, corners[1].depth, corners[2].depth};
  if (!draw.depth_is_moved) return {gradients, depths, depth_plane(gradients, depths)};
  const Vec3<Float> biased{apply_depth_bias(draw, depths.x), apply_depth_bias(draw, depths.y),
                           apply_depth_bias(draw, depths.z)};
  return {gradients, depths, step_back(draw, depth_plane(gradients, biased))};
}

/// Under perspective a value is not linear across the screen, but value / w is, and depth is 1 / w.
template <class Float>
SCANLIGHT_INLINE Plane<Float> varying_plane(const DepthSetup<Float>& setup,
                                            const Vec3<Float>& values, bool perspective) {
  return plane_through(setup.gradients, perspective ? values * setup.corner_depths : values);
}

/// The second half: hands each of the draw's varyings to `planes`, slot by slot. `shaded` has what
/// the vertices and the polygon gave for them. `weights` is null for a triangle that was not cut.
template <class Float, class Shaded, class Planes>
SCANLIGHT_INLINE void set_up_varyings(const View& view, const Draw& draw,
                                      const DepthSetup<Float>& setup,
                                      const ClipWeights<Float>* weights, const Shaded& shaded,
                                      Planes& planes) {
  const VaryingLayout& layout = draw.varyings;
  if (needs_depth_plane(draw)) planes.add_depth(depth_plane(setup.gradients, setup.corner_depths));

  const int weight_of_b = layout.has(Varying::barycentric) ? layout.slot(Varying::barycentric) : -2;
  int slot = 0;
  for (; slot < layout.end(Delivery::interpolated); ++slot) {
    Vec3<Float> values = shaded.at_vertices(slot);
    if (slot == weight_of_b) values = {0.0f, 1.0f, 0.0f};
    if (slot == weight_of_b + 1) values = {0.0f, 0.0f, 1.0f};
    if (weights != nullptr)
      values = {dot((*weights)[0], values), dot((*weights)[1], values), dot((*weights)[2], values)};
    planes.add_plane(varying_plane(setup, values, view.perspective && !planes.affine));
  }
  for (; slot < layout.end(Delivery::by_corner); ++slot)
    planes.add_values(shaded.at_vertices(slot));
  for (; slot < layout.end(Delivery::constant); slot += 3) {
    planes.add_values(
        {shaded.at_polygon(slot), shaded.at_polygon(slot + 1), shaded.at_polygon(slot + 2)});
  }
}

SCANLIGHT_END_TARGET
