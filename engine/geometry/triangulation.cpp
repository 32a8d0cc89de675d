// Polygons to triangles. A convex polygon is a fan. A concave one loses one "ear" at a time: a
// convex corner whose triangle holds no other corner. Every simple polygon has two (Meisters,
// 1975).

#include <algorithm>
#include <scanlight/error.hpp>
#include <string>

#include "geometry/polygon_mesh.hpp"
#include "support/components.hpp"

namespace scanlight {
namespace {

/// Positive if a, b, c turn left.
double turn(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

class EarClipper {
 public:
  EarClipper(const PolygonMesh& mesh, std::vector<MeshTriangle>& out) : mesh_{mesh}, out_{out} {}

  void cut(std::uint32_t polygon) {
    polygon_ = polygon;
    corners_ = mesh_.corners(polygon);
    flatten();

    std::size_t corner = 1;
    std::size_t remaining = corners_.size();
    // A polygon that crosses itself can run out of ears. What is left of it becomes a fan.
    for (std::size_t misses = 0; remaining >= 3; corner = ring_[corner].next) {
      if (misses < remaining && remaining > 3 && !is_ear(corner)) {
        ++misses;
        continue;
      }
      if (misses < remaining) misses = 0;
      clip(corner);
      --remaining;
    }
  }

 private:
  struct Node {
    glm::dvec2 position;
    std::size_t previous, next;
    bool clipped;
  };

  /// Drops the axis that the polygon faces most, keeping it counter-clockwise.
  void flatten() {
    const glm::vec3 normal = polygon_normal(mesh_, polygon_);
    const int axis = longest_axis(glm::abs(normal));
    const std::size_t count = corners_.size();
    ring_.clear();
    for (std::size_t i = 0; i < count; ++i) {
      const glm::vec3 position = mesh_.positions[corners_[i]];
      const glm::dvec2 flat{position[(axis + 1) % 3], position[(axis + 2) % 3]};
      ring_.push_back({normal[axis] < 0 ? glm::dvec2{flat.y, flat.x} : flat,
                       (i + count - 1) % count, (i + 1) % count, false});
    }
    reflex_.clear();
    for (std::size_t i = 0; i < count; ++i) {
      if (turn_at(i) <= 0) reflex_.push_back(i);
    }
    std::sort(reflex_.begin(), reflex_.end(), [&](std::size_t a, std::size_t b) {
      return ring_[a].position.x < ring_[b].position.x;
    });
    first_ = true;
  }

  [[nodiscard]] double turn_at(std::size_t corner) const {
    const Node& node = ring_[corner];
    return turn(ring_[node.previous].position, node.position, ring_[node.next].position);
  }

  /// The reflex corners from one x to another.
  [[nodiscard]] std::span<const std::size_t> reflex_between(double left, double right) const {
    const auto first = std::partition_point(
        reflex_.begin(), reflex_.end(), [&](std::size_t i) { return ring_[i].position.x < left; });
    return {first, std::partition_point(first, reflex_.end(), [&](std::size_t i) {
              return ring_[i].position.x <= right;
            })};
  }

  /// Only a reflex corner can be the first to poke into an ear.
  [[nodiscard]] bool is_ear(std::size_t corner) {
    if (--steps_left_ < 0) {
      throw Error{"a polygon of " + std::to_string(corners_.size()) +
                  " corners is too tangled to cut up; split it, or give it as triangles"};
    }
    const glm::dvec2 a = ring_[ring_[corner].previous].position, b = ring_[corner].position,
                     c = ring_[ring_[corner].next].position;
    if (a == b || b == c) return true;
    if (turn(a, b, c) <= 0) return false;
    const std::span nearby = reflex_between(std::min({a.x, b.x, c.x}), std::max({a.x, b.x, c.x}));
    return std::none_of(nearby.begin(), nearby.end(), [&](std::size_t other) {
      --steps_left_;
      const glm::dvec2 p = ring_[other].position;
      // A polygon with a hole visits the ends of the slit to it twice.
      if (ring_[other].clipped || p == a || p == b || p == c) return false;
      return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
    });
  }

  void clip(std::size_t corner) {
    Node& node = ring_[corner];
    const auto on_outline = [&](std::size_t from, std::size_t to) {
      return (from + 1) % corners_.size() == to ? 1U : 0U;
    };
    const unsigned outline = on_outline(node.previous, corner) |
                             on_outline(corner, node.next) << 1 |
                             on_outline(node.next, node.previous) << 2;
    out_.push_back({{corners_[node.previous], corners_[corner], corners_[node.next]},
                    polygon_,
                    outline,
                    first_ ? 1U : 0U});
    first_ = false;
    node.clipped = true;
    ring_[node.previous].next = node.next;
    ring_[node.next].previous = node.previous;
  }

  const PolygonMesh& mesh_;
  std::vector<MeshTriangle>& out_;
  std::uint32_t polygon_ = 0;
  std::span<const std::uint32_t> corners_;
  std::vector<Node> ring_;
  std::vector<std::size_t> reflex_;  // in order of x
  // Plenty for a coastline or a gear. A tangle could otherwise take the cube of its size.
  std::int64_t steps_left_ = (1 << 28) + 256 * std::ssize(mesh_.indices);
  bool first_ = true;
};

}  // namespace

std::vector<MeshTriangle> triangulate(const PolygonMesh& mesh) {
  std::vector<MeshTriangle> triangles;
  triangles.reserve(mesh.primitive == Primitive::polygons
                        ? mesh.indices.size() - 2 * std::size_t{mesh.polygon_count()}
                        : mesh.polygon_count());
  EarClipper clipper{mesh, triangles};
  for (std::uint32_t polygon = 0; polygon < mesh.polygon_count(); ++polygon) {
    const std::span corners = mesh.corners(polygon);
    if (corners.size() > 3) {
      clipper.cut(polygon);
    } else if (corners.size() == 3) {
      triangles.push_back({{corners[0], corners[1], corners[2]}, polygon, 0b111, 1});
    } else {
      triangles.push_back({{corners.front(), corners.back(), corners.back()}, polygon, 0b001, 1});
    }
  }
  return triangles;
}

}  // namespace scanlight
