#pragma once

// A draw's triangles one at a time, for code that has no need to know how a mesh is stored.

#include <compare>
#include <vector>

#include "frame/draw.hpp"
#include "prepared/fetch.hpp"

namespace scanlight {

/// Which triangle a fragment belongs to. An exact tie in depth goes to the lesser.
struct Identity {
  int draw;
  int triangle;

  friend auto operator<=>(const Identity&, const Identity&) = default;
};

}  // namespace scanlight

SCANLIGHT_BEGIN_TARGET

/// A triangle of a mesh. A line, such as one of its edges, is the triangle (a, b, b).
struct SourceTriangle {
  const Draw* draw;
  int cluster;
  int word;
  Identity identity;

  [[nodiscard]] Entry vertex(int corner) const {
    return {draw->shape->vertices, draw->mesh->clusters[cluster].vertices, vertex_at(word, corner)};
  }
  [[nodiscard]] Entry polygon() const {
    return {draw->shape->polygons, draw->mesh->clusters[cluster].triangles, number_of(word)};
  }

  /// The same in every triangle that has this vertex.
  [[nodiscard]] std::uint32_t vertex_id(int corner) const {
    return draw->mesh->vertex_ids[vertex(corner).block.first + vertex(corner).index];
  }
  [[nodiscard]] std::uint32_t polygon_id() const {
    return draw->mesh->polygon_ids[identity.triangle];
  }
};

/// Adds each triangle of one cluster or, for lines, each edge that is to be drawn.
inline void list_triangles(const Draw& draw, int cluster, std::vector<SourceTriangle>& list) {
  const Range triangles = draw.mesh->clusters[cluster].triangles;
  for (std::uint32_t i = triangles.first; i < triangles.first + triangles.count; ++i) {
    const int word = draw.shape->triangles[i];
    const Identity identity{draw.index, static_cast<int>(i)};
    if (draw.primitive == Primitive::polygons) list.push_back({&draw, cluster, word, identity});
    for (int corner = 0; corner < 3 && draw.primitive != Primitive::polygons; ++corner) {
      if (draws_edge(word, draw.edge_shift, corner))
        list.push_back({&draw, cluster, edge_of(word, corner), identity});
    }
  }
}

inline void list_triangles(const Draw& draw, std::vector<SourceTriangle>& list) {
  for (int cluster = 0; cluster < std::ssize(draw.mesh->clusters); ++cluster)
    list_triangles(draw, cluster, list);
}

SCANLIGHT_END_TARGET
