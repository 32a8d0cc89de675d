#pragma once

// One look at a pixel: how its inputs are nudged, and what is noticed on the way.

#include <bitset>

#include "oracle/world.hpp"

namespace oracle {

/// The rules that a pixel can put to the test. Runs of them follow the order of another enum.
// clang-format off
enum class Feature {
  wireframe, flat, gouraud, phong,
  diffuse_map, specular_map, emissive_map, opacity_map, normal_map, bump_map, occlusion_map, light_map,
  nearest, bilinear, trilinear, nearest_mip,
  repeat, clamp, mirror,
  directional_light, point_light, spot_light,
  halfway_highlight, reflection_highlight,
  shadow_in_flat, shadow_in_gouraud, shadow_in_phong,
  fourth_shadow, spot_shadow, cutout_shadow, range, soft_edge, light_follows_camera,
  blended_levels, smaller_level, second_uvs, map_transform, material_transform, weighted_by_alpha,
  perspective, orthographic, clipped, linear_light, fog, own_mode, polygon, vertex_colors, unlit,
  shader, back_face, mirroring_transform, skinning, mirroring_joint,
  hole, blended, additive, no_depth_write, several_layers, reordered_by_bias, biased_distance,
  line_in_fog, hidden_line, unhidden_line, old_frame, old_frame_through_polygon,
  count
};
// clang-format on
inline constexpr int feature_count = static_cast<int>(Feature::count);
using Features = std::bitset<feature_count>;

/// A small error of the kind that the rules allow a renderer.
struct Nudge {
  Vec2 position{0};  ///< In pixels.
  double mip_level = 0;
  double color = 0, alpha = 0;  ///< Added to a filtered texel.
  Vec2 normal_texel{0};         ///< Added to a filtered normal's x and y.
};

struct Probe {
  Nudge nudge{};
  Features features{};
  bool in_doubt = false;  ///< The rules leave this pixel open.

  void note(Feature feature, bool present = true) {
    if (present) features.set(static_cast<int>(feature));
  }
  /// Notes the feature that stands for `choice` in the run that starts at `first`.
  template <class Enum>
  void note_choice(Feature first, Enum choice) {
    features.set(static_cast<int>(first) + static_cast<int>(choice));
  }
};

}  // namespace oracle
