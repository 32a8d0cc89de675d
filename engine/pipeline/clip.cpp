// Sutherland and Hodgman's algorithm: cut the polygon by one plane after another.
// It works in double precision because a floor can be a million times longer than the distance to
// the near plane.

#include "pipeline/clip.hpp"

#include <algorithm>
#include <span>

#include "support/components.hpp"

namespace scanlight {
namespace {

struct Point {
  glm::dvec4 position;  // x, y, distance, w
  glm::dvec3 weights;
};

struct Polygon {
  std::array<Point, ClippedPolygon::capacity> points;
  int size = 0;

  void add(const Point& point) { points[size++] = point; }
};

struct ClipPlane {
  glm::dvec4 normal;
  double offset;

  /// Negative outside.
  [[nodiscard]] double height_of(const Point& point) const {
    return glm::dot(normal, point.position) + offset;
  }
};

std::array<ClipPlane, 6> planes_of(const View& view, double near_plane) {
  const glm::dvec2 guard = view.guard_band;
  return {{{{0, 0, 1, 0}, -near_plane},
           {{0, 0, -1, 0}, view.far_plane},
           {{1, 0, 0, guard.x}, 0},
           {{-1, 0, 0, guard.x}, 0},
           {{0, 1, 0, guard.y}, 0},
           {{0, -1, 0, guard.y}, 0}}};
}

/// Always measured from the inside, so two triangles cut their shared edge at the very same point.
Point intersect(const ClipPlane& plane, const Point& inside, const Point& outside) {
  const double t = plane.height_of(inside) / (plane.height_of(inside) - plane.height_of(outside));
  return {inside.position + t * (outside.position - inside.position),
          inside.weights + t * (outside.weights - inside.weights)};
}

/// A line is a polygon of two points that isn't closed.
void cut(const Polygon& polygon, const ClipPlane& plane, bool closed, Polygon& kept) {
  kept.size = 0;
  for (int i = 0; i < polygon.size; ++i) {
    const Point& point = polygon.points[i];
    const bool inside = plane.height_of(point) >= 0;
    if (inside) kept.add(point);
    if (!closed && i == polygon.size - 1) break;
    const Point& next = polygon.points[(i + 1) % polygon.size];
    if (inside != (plane.height_of(next) >= 0)) {
      kept.add(inside ? intersect(plane, point, next) : intersect(plane, next, point));
    }
  }
}

/// Rounding can leave a new corner a hair outside; later stages count on its being inside.
ClipVertex<float> round_inwards(const View& view, glm::vec4 position) {
  const float distance = std::clamp(position.z, view.near_plane, view.far_plane);
  const float w = view.perspective ? distance : 1;
  const glm::vec2 xy = glm::clamp(glm::vec2{position}, -w * view.guard_band, w * view.guard_band);
  return {xy.x, xy.y, distance, w};
}

}  // namespace

ClippedPolygon clip(const View& view, Primitive primitive,
                    const std::array<ClipVertex<float>, 3>& corners) {
  const bool closed = primitive == Primitive::polygons;
  ClippedPolygon result;
  std::array<Polygon, 2> buffers;
  Polygon* polygon = buffers.data();
  Polygon* spare = polygon + 1;
  double largest = 0;

  for (int i = 0; i < (closed ? 3 : 2); ++i) {
    const ClipVertex<float>& corner = corners[i];
    const Point point{{corner.x, corner.y, corner.distance, corner.w}, glm::dmat3{1}[i]};
    if (!is_finite(point.position)) return result;
    polygon->add(point);
    largest = std::max(largest, largest_of(glm::abs(glm::dvec3{corner.x, corner.y, corner.w})));
    if (!unfused::needs_no_clipping(view, corner)) result.was_cut = true;
  }

  if (result.was_cut) {
    // Even in double precision, a cut means nothing where w is this much smaller than the corners.
    const double least_w = largest * 1e-10;
    if (!view.perspective && least_w > 1) return result;
    const double near_plane =
        view.perspective ? std::max<double>(view.near_plane, least_w) : view.near_plane;
    for (const ClipPlane& plane : planes_of(view, near_plane)) {
      cut(*polygon, plane, closed, *spare);
      std::swap(polygon, spare);
    }
  }
  if (closed && result.was_cut) {
    // Values are measured from the first corner. The farthest has the smallest 1 / w, and rounding
    // errors measured from a corner next to the eye would swamp it.
    const std::span points{polygon->points.data(), static_cast<std::size_t>(polygon->size)};
    const auto nearer = [](const Point& a, const Point& b) { return a.position.z < b.position.z; };
    std::rotate(points.begin(), std::max_element(points.begin(), points.end(), nearer),
                points.end());
  }
  if (!closed && polygon->size == 2) polygon->add(polygon->points[1]);

  for (; result.size < polygon->size; ++result.size) {
    const Point& point = polygon->points[result.size];
    result.corners[result.size] = {round_inwards(view, point.position), point.weights};
  }
  return result;
}

}  // namespace scanlight
