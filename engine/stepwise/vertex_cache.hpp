#pragma once

// Several triangles share a vertex or a polygon, but it is shaded only once.

#include <map>
#include <scanlight/renderer.hpp>
#include <tuple>
#include <vector>

#include "pipeline/modes/shading.hpp"
#include "stepwise/triangle.hpp"

SCANLIGHT_BEGIN_TARGET

/// The varyings of one triangle's vertices and polygon, slot by slot.
struct ShadedTriangle {
  std::array<const float*, 3> vertices{};
  const float* polygon = nullptr;

  [[nodiscard]] Vec3<float> at_vertices(int slot) const {
    return {vertices[0][slot], vertices[1][slot], vertices[2][slot]};
  }
  [[nodiscard]] float at_polygon(int slot) const { return polygon[slot]; }
};

class VertexCache {
 public:
  /// Lighting happens here for flat and Gouraud shading.
  ShadedTriangle shade(const View& view, const Triangle& triangle, FrameStats& stats) {
    const SourceTriangle& source = triangle.source;
    const Draw& draw = *source.draw;
    ShadedTriangle shaded;
    if (shades_polygons(draw)) {
      const auto [slots, is_new] = slots_for(polygons_, triangle, source.polygon_id());
      if (is_new) {
        flat_polygon<float>(view, draw, triangle.material, source.polygon(), triangle.side,
                            {draw.varyings, slots, 1});
        stats.count_lighting(1, view.lights.size());
      }
      shaded.polygon = slots;
    }
    for (int corner = 0; corner < 3; ++corner) {
      const auto [slots, is_new] = slots_for(vertices_, triangle, source.vertex_id(corner));
      if (is_new) {
        shade_vertex<float>(view, draw, triangle.material, source.vertex(corner), triangle.side,
                            {draw.varyings, slots, 1});
        if (draw.shading == Mode::gouraud) stats.count_lighting(1, view.lights.size());
      }
      shaded.vertices[corner] = slots;
    }
    return shaded;
  }

  /// Lets go of what was shaded for earlier objects.
  void clear() {
    vertices_.clear();
    polygons_.clear();
  }

 private:
  using Known = std::map<std::tuple<std::uint32_t, int, Side>, std::vector<float>>;

  static std::pair<float*, bool> slots_for(Known& known, const Triangle& triangle,
                                           std::uint32_t id) {
    const Draw& draw = *triangle.source.draw;
    const auto [entry, is_new] =
        known.try_emplace({id, draw.index, triangle.side}, draw.varyings.slot_count());
    return {entry->second.data(), is_new};
  }

  Known vertices_, polygons_;
};

SCANLIGHT_END_TARGET
