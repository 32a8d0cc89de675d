#pragma once

// A light with a range adds exactly nothing beyond it, so tiles and clusters can leave most out.

#include <algorithm>

#include "frame/draw.hpp"
#include "tiled/kernels.hpp"

namespace scanlight {

/// A view with only the lights that matter somewhere.
class CulledLights {
 public:
  /// For the pixels of a tile.
  const View& for_tile(const View& view, const Rect& tile) {
    const glm::vec2 first = view.ray_start + view.ray_step * glm::vec2{tile.left - 1, tile.bottom};
    const glm::vec2 last = view.ray_start + view.ray_step * glm::vec2{tile.right, tile.top - 1};
    return keep(view, [&](glm::vec3 center, float radius) {
      // How far the light is outside each of the four planes through the tile's edges.
      const float w = view.perspective ? -center.z : 1;
      const auto norm = [&](glm::vec2 slope) {
        return view.perspective ? glm::sqrt(1.0f + slope * slope) : glm::vec2{1};
      };
      const glm::vec2 outside = glm::max((first * w - glm::vec2{center}) / norm(first),
                                         (glm::vec2{center} - last * w) / norm(last));
      return !(std::max(outside.x, outside.y) > radius);
    });
  }

  /// For the vertices of a cluster.
  const View& for_cluster(const View& view, const Draw& draw, int cluster) {
    if (!view.has_ranged_lights) return view;
    const auto read = [&](Attribute first) {
      const float* x =
          draw.shape->cluster_bounds.column(draw.mesh->all_clusters(), first) + cluster;
      return glm::vec3{x[0], x[draw.mesh->clusters.size()], x[2 * draw.mesh->clusters.size()]};
    };
    const glm::mat4x3& matrix = draw.view_from_model;
    const glm::vec3 middle = matrix * glm::vec4{read(Attribute::x) - draw.origin, 1};
    const glm::vec3 reach =
        glm::mat3{glm::abs(matrix[0]), glm::abs(matrix[1]), glm::abs(matrix[2])} *
            read(Attribute::half_x) +
        draw.slack;
    return keep(view, [&](glm::vec3 center, float radius) {
      return !(glm::length(glm::max(glm::abs(center - middle) - reach, 0.0f)) > radius);
    });
  }

 private:
  template <class Reaches>
  const View& keep(const View& view, const Reaches& reaches) {
    if (!view.has_ranged_lights) return view;
    static_cast<ViewSettings&>(view_) = view;
    view_.lights.clear();
    view_.lights.reserve(view.lights.size());
    for (const ViewLight& light : view.lights) {
      const float rounding = 1e-5f * (light.range + std::abs(light.position.x) +
                                      std::abs(light.position.y) + std::abs(light.position.z));
      if (light.range == 0 || light.casts_shadows ||
          reaches(light.position, light.range + rounding))
        view_.lights.push_back(light);
    }
    return view_;
  }

  View view_;
};

}  // namespace scanlight
