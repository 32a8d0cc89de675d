#pragma once

// Which triangles the stepwise driver draws, and in what order.

#include <algorithm>
#include <vector>

#include "stepwise/watcher.hpp"

SCANLIGHT_BEGIN_TARGET

/// Adds each triangle of a draw's mesh, or for lines each edge that is to be drawn.
inline void add_sources(const Draw& draw, std::vector<Source>& sources) {
  for (int index = 0; index < std::ssize(draw.mesh->clusters); ++index) {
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
      sum += transform_point(source.draw->view_from_model,
                             fetch3<float>(source.vertex(corner), Attribute::x))
                 .z;
    return sum;
  };
  std::stable_sort(sources.begin(), sources.end(),
                   [&](const Source& a, const Source& b) { return view_z(a) < view_z(b); });
}

SCANLIGHT_END_TARGET
