#pragma once

// Shades all the vertices and polygons of one cluster, and keeps their varyings for set-up.

#include <atomic>
#include <scanlight/cache_aligned.hpp>
#include <vector>

#include "tiled/block_lists.hpp"
#include "tiled/light_culling.hpp"

SCANLIGHT_BEGIN_TARGET

class ClusterVaryings {
 public:
  /// What `set_up_varyings` reads, for a triangle in each lane.
  struct OfTriangles {
    const float* table;
    Ints a, b, c, number;

    [[nodiscard]] SCANLIGHT_INLINE Vec3<Floats> at_vertices(int slot) const {
      const float* values = table + slot * slot_stride;
      return {look_up<max_cluster_vertices>(values, a), look_up<max_cluster_vertices>(values, b),
              look_up<max_cluster_vertices>(values, c)};
    }
    [[nodiscard]] SCANLIGHT_INLINE Floats at_polygon(int slot) const {
      return look_up<max_cluster_triangles>(table + slot * slot_stride, number);
    }
  };

  [[nodiscard]] SCANLIGHT_INLINE OfTriangles of(Ints words) const {
    return {table_.data(), vertex_at(words, 0), vertex_at(words, 1), vertex_at(words, 2),
            number_of(words)};
  }

  SCANLIGHT_NOINLINE void shade(Tile& tile, VisibleCluster& visible, Side side) {
    const Draw& draw = tile.frame->draws[visible.draw];
    const Cluster& cluster = draw.mesh->clusters[visible.cluster];
    const VaryingLayout& layout = draw.varyings;
    const auto floats = static_cast<std::size_t>(layout.slot_count() * slot_stride);
    if (table_.size() < floats) table_.resize(floats);

    // A polygon's centre can lie outside its cluster, so flat shading keeps every light.
    const View& view = draw.shading == Mode::gouraud
                           ? lights_.for_cluster(tile.frame->view, draw, visible.cluster)
                           : tile.frame->view;
    if (is_lit_before_spans(draw)) {
      material_ = material_of<BlockFloats>(draw);
      if (is_first_to_light(visible, side))
        tile.stats.count_lighting(
            shades_polygons(draw) ? cluster.polygon_count : cluster.vertices.count,
            view.lights.size());
    }

    const int vertices =
        layout.end(Delivery::by_corner) > 0 ? static_cast<int>(cluster.vertices.count) : 0;
    for (int first = 0; first < vertices; first += block_size) {
      shade_vertex<BlockFloats>(view, draw, material_,
                                {draw.shape->vertices, cluster.vertices, first}, side,
                                {layout, &table_[first], slot_stride});
    }
    const int triangles = shades_polygons(draw) ? static_cast<int>(cluster.triangles.count) : 0;
    for (int first = 0; first < triangles; first += block_size) {
      flat_polygon<BlockFloats>(view, draw, material_,
                                {draw.shape->polygons, cluster.triangles, first}, side,
                                {layout, &table_[first], slot_stride});
    }
  }

 private:
  static constexpr std::ptrdiff_t slot_stride = max_cluster_triangles;
  static constexpr std::ptrdiff_t usual_slots = 64;  // only dozens of shadows need more

  /// A cluster may be lit in several tiles, but counts once.
  static bool is_first_to_light(VisibleCluster& visible, Side side) {
    const int bit = 1 << static_cast<int>(side);
    return (std::atomic_ref{visible.counted_sides}.fetch_or(bit, std::memory_order_relaxed) &
            bit) == 0;
  }

  CulledLights lights_;
  Surface<BlockFloats> material_;
  // A row for each slot, with an entry for each vertex or, for a constant, each triangle.
  std::vector<float, CacheAligned<float>> table_ = decltype(table_)(usual_slots * slot_stride);
};

SCANLIGHT_END_TARGET
