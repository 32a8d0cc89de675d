// From an object's transform to its draw's matrices. They are made in double precision and only
// then rounded, so the distance between the camera and the world's origin does no harm.

#include "frame/placement.hpp"

#include <algorithm>

#include "support/components.hpp"

namespace scanlight {
namespace {

/// A few steps of a float, as a share of the largest number that went into a result.
constexpr double rounding = 5e-7;

/// The sum of the sizes of all the terms in matrix * point, for a point no larger than `reach`.
double magnitude_of(const glm::dmat4x3& matrix, glm::dvec3 reach) {
  return sum_of(glm::abs(matrix[0]) * reach.x + glm::abs(matrix[1]) * reach.y +
                glm::abs(matrix[2]) * reach.z + glm::abs(matrix[3]));
}

/// The frame shows -w <= x <= w and -w <= y <= w. A box that breaks one of the four all over is
/// out of view.
bool is_beside_frame(const Draw& draw, const View& view, const glm::dmat4x3& view_from_model) {
  const Bounds& box = draw.shape->bounds;
  const glm::dvec4 center{box.center(), 1};
  const glm::dvec3 half_size = box.half_size();
  const glm::dmat3x4 rows = glm::transpose(view_from_model);
  const glm::dvec4 w = view.perspective ? -rows[2] : glm::dvec4{0, 0, 0, 1};
  for (int axis = 0; axis < 2; ++axis) {
    const double margin = 1 + (draw.line_width + 2.0) / (axis == 0 ? view.width : view.height);
    for (const double sign : {-1.0, 1.0}) {
      const glm::dvec4 beyond = sign * view.clip_from_view[axis] * rows[axis] - margin * w;
      const double least =
          glm::dot(beyond, center) - glm::dot(glm::abs(glm::dvec3{beyond}), half_size);
      if (least > draw.slack * (view.clip_from_view[axis] + margin)) return true;
    }
  }
  return false;
}

/// A map's coordinates can be millions of times the size of its details. Positions near the eye
/// then differ from the eye's own by small and exact amounts, so they are measured from there.
/// Only the matrix decides this, so meshes that share a transform still meet without cracks.
glm::vec3 origin_for(const Draw& draw, const View& view, const glm::dmat4x3& matrix,
                     glm::dvec3 eye_in_model) {
  const double distance = sum_of(glm::abs(matrix[3]));
  const double least_seen =
      view.perspective ? 100.0 * view.near_plane : 2.0 / view.clip_from_view.y;
  const bool is_far = distance > 100 * least_seen;
  // A matrix that nearly flattens the mesh would put the eye farther away still.
  const bool helps =
      is_far && magnitude_of(matrix, glm::abs(eye_in_model)) < 8 * distance &&
      largest_of(glm::abs(eye_in_model)) < 1e30 &&
      largest_of(glm::max(-draw.shape->bounds.lower, draw.shape->bounds.upper)) < 1e37f;
  return helps ? glm::vec3{eye_in_model} : glm::vec3{0};
}

}  // namespace

bool place_in_view(Draw& draw, const View& view, const glm::mat4& world_from_model) {
  const Bounds& bounds = draw.shape->bounds;
  if (bounds.empty()) return false;
  glm::dmat4x3 matrix = glm::dmat4x3{view.view_from_world} * glm::dmat4{world_from_model};
  const glm::dvec3 reach = glm::max(-bounds.lower, bounds.upper);
  const double magnitude = magnitude_of(matrix, reach);
  if (!(magnitude * std::max({view.clip_from_view.x, view.clip_from_view.y, 1.0f}) < 1e36))
    return false;
  draw.slack = static_cast<float>(magnitude * rounding) + draw.mesh->view_reach * 1.001f;
  if (!(draw.slack < 1e31f)) return false;

  // The cofactors are the inverse transpose times the determinant. They exist even for a matrix
  // that flattens the mesh.
  const glm::dmat3 cofactors{glm::cross(matrix[1], matrix[2]), glm::cross(matrix[2], matrix[0]),
                             glm::cross(matrix[0], matrix[1])};
  const double determinant = glm::dot(matrix[0], cofactors[0]);
  if (determinant != 0) {
    const glm::dvec3 eye = -matrix[3] * cofactors / determinant;
    draw.eye_in_model = view.perspective
                            ? glm::dvec4{eye, 1}
                            : glm::dvec4{glm::dvec3{0, 0, 1} * cofactors / determinant, 0};
    draw.origin = origin_for(draw, view, matrix, eye);
  }
  if (draw.origin != glm::vec3{0})
    draw.slack += static_cast<float>(magnitude_of(matrix, glm::abs(draw.origin)) * rounding);
  if (is_beside_frame(draw, view, matrix)) return false;

  matrix[3] = matrix * glm::dvec4{draw.origin, 1};
  draw.view_from_model = matrix;
  draw.mirrored = determinant < 0 && !draw.billboards;
  const double size =
      sum_of(glm::abs(cofactors[0]) + glm::abs(cofactors[1]) + glm::abs(cofactors[2]));
  draw.view_from_model_normal = cofactors * (size > 0 ? (determinant < 0 ? -1 : 1) / size : 0);
  return true;
}

float rounding_of(const Draw& draw) {
  const Bounds& bounds = draw.shape->bounds;
  const glm::vec3 reach = glm::max(draw.origin - bounds.lower, bounds.upper - draw.origin);
  return static_cast<float>(magnitude_of(draw.view_from_model, reach) * rounding);
}

}  // namespace scanlight
