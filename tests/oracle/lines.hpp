#pragma once

// The edges of wireframes that pass through a pixel.

#include "oracle/shading.hpp"

namespace oracle {

struct LinePoint {
  const Body* body = nullptr;
  std::array<Vec3, 2> ends{};
  Vec3 position{0};
};

/// The point of an edge that the pixel with this centre shows, if any.
inline std::optional<Vec3> point_on_edge(const Camera& camera, Vec3 a, Vec3 b, Vec2 centre,
                                         Probe& probe) {
  if (camera.distance_to(a) > camera.distance_to(b)) std::swap(a, b);
  const double nearest = camera.distance_to(a), farthest = camera.distance_to(b);
  if (farthest < camera.near_plane || nearest > camera.far_plane) return std::nullopt;
  const auto at_distance = [&, from = a, to = b](double distance) {
    return glm::mix(from, to, (distance - nearest) / (farthest - nearest));
  };
  if (nearest < camera.near_plane) a = at_distance(camera.near_plane);
  if (farthest > camera.far_plane) b = at_distance(camera.far_plane);

  const Vec2 start = camera.project(a), run = camera.project(b) - start;
  const int major = std::abs(run.x) >= std::abs(run.y) ? 0 : 1, minor = 1 - major;
  double share = (centre[major] - start[major]) / run[major];
  const double miss = std::abs(start[minor] + share * run[minor] - centre[minor]);
  // Snapping decides whether a diagonal line goes by rows or by columns.
  if (miss < 1 && std::abs(run[major]) - std::abs(run[minor]) < 0.01) probe.in_doubt = true;
  if (!(share >= 0 && share <= 1 && miss <= 0.5)) return std::nullopt;

  if (!camera.orthographic)
    share /= share + (1 - share) * camera.distance_to(b) / camera.distance_to(a);
  return glm::mix(a, b, share);
}

/// In the order of the objects.
inline std::vector<LinePoint> lines_at(const Stage& stage, Vec2 centre, Probe& probe) {
  std::vector<LinePoint> lines;
  for (const Body& body : stage.bodies) {
    if (!body.is_wireframe()) continue;
    for (const Polygon& polygon : body.polygons) {
      for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 a = polygon[i].position, b = polygon[(i + 1) % polygon.size()].position;
        if (const std::optional<Vec3> point = point_on_edge(stage.camera, a, b, centre, probe))
          lines.push_back({&body, {a, b}, *point});
      }
    }
  }
  return lines;
}

/// A material's colour gives way to a grey where it would be lost against the background.
inline Vec3 wire_color(const sl::Scene& scene, const sl::Material& material) {
  if (scene.wireframe.color) return *scene.wireframe.color;
  const Vec3 own = clamped(material.diffuse + material.emissive);
  const Vec3 contrast = glm::abs(own - Vec3{scene.background});
  if (std::max({contrast.x, contrast.y, contrast.z}) > 0.2) return own;
  return Vec3{scene.background.y < 0.5 ? 0.8 : 0.15};
}

inline Vec3 line_color(const Stage& stage, const LinePoint& line, Probe& probe) {
  const Vec3 color = wire_color(stage.scene(), line.body->material());
  probe.note(Feature::wireframe);
  probe.note(Feature::line_in_fog, stage.scene().fog.has_value());
  return fogged(stage, stage.space.decode(color), line.position, false, probe);
}

}  // namespace oracle
