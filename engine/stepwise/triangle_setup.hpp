#pragma once

// The stepwise driver's set-up: from a triangle's corners to the planes that its pixels read.

#include <map>
#include <tuple>

#include "stepwise/watcher.hpp"

SCANLIGHT_BEGIN_TARGET

class TriangleSetup {
 public:
  TriangleSetup(const View& view, FrameStats& stats, Watcher* watcher)
      : view_{view}, stats_{stats}, watcher_{watcher} {}

  /// Fills in the triangle's depth and planes. It is piece number `piece` of `clipped`.
  void set_up(Triangle& triangle, const ClippedPolygon& clipped, int piece, bool affine) {
    const Draw& draw = *triangle.source.draw;
    const Corners<float>& corners = triangle.corners;
    const Gradients<float> gradients = draw.primitive == Primitive::polygons
                                           ? triangle_gradients(corners)
                                           : line_gradients(corners);
    triangle.tested_depth = tested_depth(draw, gradients, corners);
    triangle.planes = {
        gradients.origin_x, gradients.origin_y, true_depth(gradients, corners), {}, {}, affine};

    if (watcher_ != nullptr && watcher_->wants_every_vertex) known_.clear();
    if (draw.paint == Paint::flat) triangle.planes.constants = shaded(triangle, whole_polygon);
    const std::array vertices{shaded(triangle, 0), shaded(triangle, 1), shaded(triangle, 2)};
    for (const Channel channel : draw.interpolated) {
      const std::array at_vertices{vertices[0][channel], vertices[1][channel],
                                   vertices[2][channel]};
      std::array at_corners = at_vertices;
      for (int corner = 0; clipped.was_cut && corner < 3; ++corner) {
        at_corners[corner] =
            weighted_sum(splat<float>(clipped.corner_of_piece(piece, corner).weights), at_vertices);
      }
      triangle.planes.channels[channel] =
          affine ? plane_through(gradients, at_corners)
                 : channel_plane(view_, gradients, corners, at_corners);
    }
  }

  /// Lets go of what was shaded for earlier objects.
  void forget() { known_.clear(); }

 private:
  static constexpr int whole_polygon = -1;

  /// Several triangles share a vertex or a polygon, but it is shaded once.
  PerChannel<float> shaded(const Triangle& triangle, int corner) {
    const Source& source = triangle.source;
    const Draw& draw = *source.draw;
    const bool is_polygon = corner == whole_polygon;
    const Entry entry = is_polygon ? source.polygon() : source.vertex(corner);
    const std::uint32_t id = (is_polygon ? draw.mesh->polygon_ids
                                         : draw.mesh->vertex_ids)[entry.block.first + entry.index];
    const auto [known, is_new] = known_.try_emplace({id, draw.index, is_polygon, triangle.side});
    if (!is_new) return known->second;

    if (watcher_ != nullptr) watcher_->shading(corner);
    if (is_polygon) {
      light_entry(view_, draw, surface_of<float>(draw), entry, triangle.side, known->second);
    } else {
      shade_vertex(view_, draw, surface_of<float>(draw), entry, triangle.side, known->second);
    }
    if (is_polygon || draw.paint == Paint::gouraud) ++stats_.lighting_calls;
    return known->second;
  }

  const View& view_;
  FrameStats& stats_;
  Watcher* watcher_;
  std::map<std::tuple<std::uint32_t, int, bool, Side>, PerChannel<float>> known_;
};

SCANLIGHT_END_TARGET
