#pragma once

// Which triangles the stepwise driver draws, and in what order.

#include <algorithm>
#include <deque>
#include <vector>

#include "pipeline/skinning.hpp"
#include "stepwise/watcher.hpp"

SCANLIGHT_BEGIN_TARGET

/// The draws of every object that has something to draw, and the skinned shapes that they point to.
struct AllDraws {
  std::deque<PosedShape> shapes;
  std::vector<Draw> draws;

  AllDraws(const Scene& scene, const View& view)
      : draws(scene.objects.size() * draws_per_object(scene)) {
    const std::size_t per_object = draws_per_object(scene);
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
      const Object& object = scene.objects[i];
      const Shape* posed = object.joints.empty()
                               ? nullptr
                               : pose_shape(object, is_flat(scene, object), shapes.emplace_back());
      make_draws(scene, view, i, posed, std::span{draws}.subspan(i * per_object, per_object));
    }
    std::erase_if(draws, [](const Draw& draw) { return draw.mesh == nullptr; });
  }
};

/// Adds each triangle of a draw's mesh, or for lines each edge that is to be drawn.
inline void add_sources(const Draw& draw, Watcher* watcher, std::vector<Source>& sources) {
  for (int index = 0; index < std::ssize(draw.mesh->clusters); ++index) {
    if (watcher && !watcher->wants_cluster(draw, index)) continue;
    const Range triangles = draw.mesh->clusters[index].triangles;
    for (std::uint32_t i = triangles.first; i < triangles.first + triangles.count; ++i) {
      const int word = draw.mesh->triangles[i];
      const Identity identity{draw.index, static_cast<int>(i)};
      if (draw.primitive == Primitive::polygons) sources.push_back({&draw, index, word, identity});
      for (int corner = 0; corner < 3 && draw.primitive != Primitive::polygons; ++corner) {
        if (draws_edge(word, draw.edge_shift, corner))
          sources.push_back({&draw, index, edge_of(word, corner), identity});
      }
    }
  }
}

/// The painter's algorithm: far to near, by the middle of each triangle.
inline void sort_far_to_near(std::vector<Source>& sources) {
  const auto view_z = [](const Source& source) {
    float sum = 0;
    for (int corner = 0; corner < 3; ++corner)
      sum += model_to_view<float>(*source.draw, source.vertex(corner)).z;
    return sum;
  };
  std::stable_sort(sources.begin(), sources.end(),
                   [&](const Source& a, const Source& b) { return view_z(a) < view_z(b); });
}

SCANLIGHT_END_TARGET
