#pragma once

// Where on the screen a model-space box can reach, never underestimated.

#include <limits>

#include "pipeline/setup.hpp"

SCANLIGHT_BEGIN_TARGET

template <class Float>
struct ScreenBox {
  BoolOf<Float> in_view;
  IntOf<Float> left, top, right, bottom;
  Float nearest, middle;  ///< Depths.
};

/// The least x / w in a box, from its corners. Corners behind the eye don't project, but the bound
/// L that the others give still holds if they too have x >= L * w (Blinn, "Calculating screen
/// coverage"). If not, the box runs off the screen on this side.
template <class Float>
struct LowerBound {
  Float ahead, behind;

  SCANLIGHT_INLINE void add(BoolOf<Float> is_ahead, Float ratio) {
    ahead = select(is_ahead, min(ratio, ahead), ahead);
    behind = select(is_ahead, behind, max(ratio, behind));
  }

  /// How many samples from this side of the frame the box leaves clear.
  [[nodiscard]] SCANLIGHT_INLINE IntOf<Float> clear_samples(int size, float margin) const {
    // Rounding can put every corner of a vast box behind the eye, though part of it is ahead.
    const BoolOf<Float> holds = ahead >= behind && ahead < std::numeric_limits<float>::max();
    const Float bound = select(holds, ahead, Float(-1.0f));
    const Float position = mul_add(bound, 0.5f, 0.5f) * to_float(size);
    return nearest_int(clamp(position - margin, 0.0f, to_float(size)));
  }
};

template <class Float>
SCANLIGHT_INLINE Float depth_at(const View& view, const Draw& draw, Float distance) {
  return apply_depth_bias(draw, view.perspective ? 1.0f / distance : -distance);
}

template <class Float>
SCANLIGHT_INLINE ScreenBox<Float> screen_box(const View& view, const Draw& draw,
                                             const Vec3<Float>& center,
                                             const Vec3<Float>& half_size) {
  const Float huge = std::numeric_limits<float>::max();
  const glm::vec2 clip_slack = draw.slack * (view.clip_from_view + 1.0f);
  const glm::mat4x3& matrix = draw.view_from_model;
  const Vec3<Float> middle = transform_point(matrix, center - splat<Float>(draw.origin));
  const std::array<Vec3<Float>, 3> axes{splat<Float>(matrix[0]) * half_size.x,
                                        splat<Float>(matrix[1]) * half_size.y,
                                        splat<Float>(matrix[2]) * half_size.z};

  LowerBound<Float> left{huge, -huge};
  LowerBound<Float> right = left, top = left, bottom = left;
  for (int i = 0; i < 8; ++i) {
    Vec3<Float> position = middle;
    for (int axis = 0; axis < 3; ++axis)
      position = mul_add(axes[axis], Float((i >> axis & 1) != 0 ? 1.0f : -1.0f), position);
    const ClipVertex<Float> corner = view_to_clip(view, position);
    const BoolOf<Float> is_ahead = corner.w > 0.0f;
    const Float one_over_w = 1.0f / select(is_ahead, corner.w, min(corner.w, -1e-30f));
    left.add(is_ahead, (corner.x - clip_slack.x) * one_over_w);
    right.add(is_ahead, (-corner.x - clip_slack.x) * one_over_w);
    top.add(is_ahead, (-corner.y - clip_slack.y) * one_over_w);
    bottom.add(is_ahead, (corner.y - clip_slack.y) * one_over_w);
  }

  const float margin =
      0.05f + (draw.primitive == Primitive::polygons ? 0 : to_float(draw.line_width) / 2);
  const Float depth_reach = abs(axes[0].z) + abs(axes[1].z) + abs(axes[2].z) + draw.slack;
  const Float least_distance = max(-middle.z - depth_reach, view.near_plane);
  const IntOf<Float> first_column = left.clear_samples(view.width, margin);
  const IntOf<Float> first_row = top.clear_samples(view.height, margin);
  const IntOf<Float> end_column = view.width - right.clear_samples(view.width, margin);
  const IntOf<Float> end_row = view.height - bottom.clear_samples(view.height, margin);
  return {first_column < end_column && first_row < end_row &&
              depth_reach - middle.z >= view.near_plane && least_distance <= view.far_plane,
          first_column,
          first_row,
          end_column,
          end_row,
          depth_at(view, draw, least_distance),
          depth_at(view, draw, 0.5f * (least_distance + depth_reach - middle.z))};
}

SCANLIGHT_END_TARGET
