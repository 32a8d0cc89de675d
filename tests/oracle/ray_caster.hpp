#pragma once

// One ray's way through the world: what it meets, and in what order.

#include "oracle/lines.hpp"

namespace oracle {

/// Two depths that differ by less than this share are as good as tied.
inline constexpr double depth_tie = 2e-4;

/// Every surface under a place in the frame, nearest first.
inline std::vector<Hit> hits_at(const Stage& stage, Vec2 place, Probe& probe) {
  const Camera& camera = stage.camera;
  const Ray ray = camera.ray_through(place);
  std::vector<Hit> hits;
  for (const Body& body : stage.bodies) {
    if (body.is_wireframe() && !stage.scene().wireframe.hide_hidden_lines) continue;
    for (const Triangle& triangle : body.triangles) {
      if (!passes_near(ray, triangle)) continue;
      const Crossing at = crossing(ray, triangle);
      if (!at.inside() || (at.from_behind && !body.material().two_sided)) continue;
      if (at.t < camera.near_plane || at.t > camera.far_plane) {
        probe.note(Feature::clipped, at.t > 0);
        continue;
      }
      const auto derivative = [&](Vec2 direction) {
        constexpr double step = 1e-4;
        const Ray next = camera.ray_through(place + step * direction);
        return (crossing(next, triangle).weights - at.weights) / step;
      };
      const Hit hit{&body, &triangle, at, derivative({1, 0}), derivative({0, 1})};
      Probe aside{probe.nudge};  // a surface that ends up hidden has put no filter to the test
      if (body.is(sl::AlphaMode::cutout) && !body.is_wireframe() &&
          alpha_at(hit, aside) < body.material().alpha_cutoff) {
        probe.note(Feature::hole);
        continue;
      }
      hits.push_back(hit);
    }
  }
  std::ranges::sort(hits, {}, [&](const Hit& hit) { return stage.biased(hit.at.t, *hit.body); });
  return hits;
}

/// A line strays up to half a pixel from its edge, so a surface that hides lines may step back by a
/// pixel's worth of its slope. This is a safe bound on that.
inline double room_for_lines(const Stage& stage, const Hit& surface) {
  const auto slope = [&](Vec3 step) {
    return std::abs(glm::dot(surface.triangle->mix(&Vertex::position, step), stage.camera.axes[2]));
  };
  return 2 * (slope(surface.weights_right) + slope(surface.weights_down)) + 0.01 * surface.at.t;
}

/// Leaves the nearest opaque surface, if there is one, and the layers in front of it.
inline void drop_hidden(const Stage& stage, std::vector<Hit>& hits, Probe& probe) {
  for (std::size_t i = 0; i + 1 < hits.size(); ++i) {
    const Hit &front = hits[i], &back = hits[i + 1];
    const double gap = stage.biased(back.at.t, *back.body) - stage.biased(front.at.t, *front.body);
    if (gap < (front.body->is_wireframe() ? room_for_lines(stage, front) : depth_tie * front.at.t))
      probe.in_doubt = true;
    probe.note(Feature::reordered_by_bias, back.at.t < front.at.t);
    if (!front.body->is_layer()) hits.resize(i + 1);
  }
}

inline Vec3 composite(const Hit& layer, Vec3 color, Vec3 behind, Probe& probe) {
  const bool blended = layer.body->is(sl::AlphaMode::blend);
  const bool additive = layer.body->is(sl::AlphaMode::additive);
  probe.note(Feature::blended, blended);
  probe.note(Feature::additive, additive);
  probe.note(Feature::no_depth_write, !blended && !additive);
  if (additive) return behind + color * alpha_at(layer, probe);
  return blended ? glm::mix(behind, color, alpha_at(layer, probe)) : color;
}

inline bool has_corner(const Polygon& polygon, Vec3 position) {
  return std::ranges::find(polygon, position, &Vertex::position) != polygon.end();
}

/// A line's own polygons never hide it. Others must be clearly in front or behind.
inline bool hides(const Stage& stage, const Hit& surface, const LinePoint& line, Probe& probe) {
  const Polygon& polygon = surface.body->polygons[surface.triangle->polygon_index];
  if (has_corner(polygon, line.ends[0]) && has_corner(polygon, line.ends[1])) return false;
  const double gap = stage.biased(stage.camera.distance_to(line.position), *line.body) -
                     stage.biased(surface.at.t, *surface.body);
  if (std::abs(gap) < room_for_lines(stage, surface)) probe.in_doubt = true;
  return gap > 0;
}

/// What a ray brings back.
struct Sample {
  Vec3 color{0};                                                             ///< Display values.
  std::optional<double> distance = std::numeric_limits<double>::infinity();  ///< Unset if open.
};

inline Sample cast(const Stage& stage, glm::ivec2 pixel, Probe& probe) {
  const sl::Scene& scene = stage.scene();
  const Vec2 place = Vec2{pixel} + 0.5 + probe.nudge.position;
  const auto depth_of = [&](const LinePoint& line) {
    return stage.biased(stage.camera.distance_to(line.position), *line.body);
  };
  std::vector<Hit> hits = hits_at(stage, place, probe);
  std::vector<LinePoint> lines = lines_at(stage, place, probe);
  const bool hide_lines = scene.wireframe.hide_hidden_lines;
  if (hide_lines) {
    const std::size_t hidden = std::erase_if(lines, [&](const LinePoint& line) {
      return std::ranges::any_of(hits, [&](const Hit& hit) {
        return !hit.body->is_layer() && hides(stage, hit, line, probe);
      });
    });
    probe.note(Feature::hidden_line, hidden > 0 && lines.empty());
    probe.note(Feature::unhidden_line, !lines.empty());
  }
  if (!lines.empty() && (hide_lines || scene.fog)) lines = {std::ranges::min(lines, {}, depth_of)};
  drop_hidden(stage, hits, probe);

  Sample result;
  Vec3 color =
      stage.space.decode(scene.draw_over_frame ? Vec3{stage.world->old_frame.at(pixel.x, pixel.y)}
                                               : Vec3{scene.background});
  probe.note(Feature::old_frame, scene.draw_over_frame && hits.empty() && lines.empty());
  if (!hits.empty() && !hits.back().body->is_layer()) {
    const Hit opaque = hits.back();
    hits.pop_back();
    if (opaque.body->is_wireframe()) {
      result.distance.reset();
      probe.note(Feature::old_frame_through_polygon, scene.draw_over_frame && lines.empty());
    } else {
      result.distance = opaque.at.t;
      probe.note(Feature::biased_distance, opaque.body->material().depth_bias != 0);
      if (lines.empty()) color = shade(stage, opaque, pixel, probe);
    }
  }
  if (!lines.empty()) {
    color = line_color(stage, lines[0], probe);
    if (hide_lines) result.distance.reset();
    std::erase_if(hits, [&](const Hit& layer) {
      return !hide_lines || !hides(stage, layer, lines[0], probe);
    });
  }
  probe.note(Feature::several_layers, hits.size() > 1);
  std::ranges::reverse(hits);  // far to near
  for (const Hit& layer : hits)
    color = composite(layer, shade(stage, layer, pixel, probe), color, probe);

  result.color = stage.space.encode(clamped(color));
  return result;
}

}  // namespace oracle
