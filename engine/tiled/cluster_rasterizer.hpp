#pragma once

// Draws one cluster into one tile, a triangle in each lane. Depth goes first: vertices are shaded,
// and the other planes set up, only once some sample has been won.

#include <atomic>

#include "tiled/cluster_assembly.hpp"
#include "tiled/cutouts.hpp"
#include "tiled/depth_fill.hpp"
#include "tiled/layers.hpp"
#include "tiled/light_culling.hpp"
#include "tiled/occlusion.hpp"

SCANLIGHT_BEGIN_TARGET

class ClusterRasterizer {
 public:
  ClusterRasterizer(Tile& tile, Occlusion& occlusion, RecordReader& reader, Layers& layers)
      : tile_{tile}, occlusion_{occlusion}, reader_{reader}, layers_{layers} {}

  void draw(VisibleCluster& visible) {
    visible_ = &visible;
    draw_ = &tile_.frame->draws[visible.draw];
    cluster_ = draw_->mesh->clusters[visible.cluster];
    assembly_.assemble(tile_, *draw_, cluster_);

    for (const Side side : {Side::front, Side::back}) {
      side_ = side;
      channels_ready_ = false;
      const ClusterAssembly::WordList& whole = assembly_.whole[static_cast<int>(side)];
      for (int first = 0; first < whole.size; first += lane_count) {
        batch_.words = load<Ints>(&whole.items[first]);
        batch_.corners = assembly_.corners_of(batch_.words);
        draw_batch(whole.size - first, false);
      }
      const std::span<const Piece> pieces = assembly_.pieces[static_cast<int>(side)];
      for (std::size_t first = 0; first < pieces.size(); first += lane_count)
        draw_pieces(pieces.subspan(first));
    }
  }

 private:
  /// A triangle or line in each lane.
  struct Batch {
    Ints words;
    Corners<Floats> corners;
    std::array<Vec3<Floats>, 3> weights;  // only for clipped pieces
  };

  SCANLIGHT_NOINLINE void draw_pieces(std::span<const Piece> pieces) {
    const int count = min(static_cast<int>(pieces.size()), lane_count);
    for (int lane = 0; lane < count; ++lane) {
      const Piece& piece = pieces[lane];
      const Bools here = lane_numbers() >= lane;
      batch_.words = select(here, Ints(piece.word), batch_.words);
      for (int i = 0; i < 3; ++i) {
        ScreenVertex<Floats>& corner = batch_.corners[i];
        Vec3<Floats>& weights = batch_.weights[i];
        corner = {select(here, Ints(piece.corners[i].x), corner.x),
                  select(here, Ints(piece.corners[i].y), corner.y),
                  select(here, Floats(piece.corners[i].depth), corner.depth)};
        weights = {select(here, Floats(piece.weights[i].x), weights.x),
                   select(here, Floats(piece.weights[i].y), weights.y),
                   select(here, Floats(piece.weights[i].z), weights.z)};
      }
    }
    draw_batch(count, true);
  }

  SCANLIGHT_NOINLINE void draw_batch(int count, bool clipped) {
    const Draw& draw = *draw_;
    const Corners<Floats>& corners = batch_.corners;
    Bools active = lane_numbers() < count;
    if (draw.on_top) {
      paint_lines(active);
      return;
    }
    const bool triangles = draw.primitive == Primitive::polygons;
    const Gradients<Floats> gradients =
        triangles ? triangle_gradients(corners) : line_gradients(corners);
    const DepthPlane<Floats> depth = tested_depth(draw, gradients, corners);

    const int first_record = tile_.records.open();
    if (triangles) {
      active = drop_hidden(active, gradients, depth);
      if (!any(active)) return;
      spans_.walk(tile_, triangle_edges(corners), active, gradients, depth, first_record);
    } else {
      spans_.walk(tile_, line_edge(draw, corners), active, gradients, depth, first_record);
    }
    if (spans_.size() == 0) return;

    const Ints triangle = number_of(batch_.words) + static_cast<int>(cluster_.triangles.first);
    const std::array<Floats, 3> header{gradients.origin_x, gradients.origin_y,
                                       float_from_bits(tag_of(draw))};
    tile_.records.append({header[0], header[1], header[2], float_from_bits(triangle)});
    if (draw.pass == Pass::cutout) spans_.cut_into_segments();
    bool used = draw.pass != Pass::opaque || fill_opaque(tile_, spans_);
    if (used && (draw.pass != Pass::opaque || !tile_.frame->view.depth_only))
      append_planes(gradients, header, clipped);
    if (draw.pass == Pass::cutout) used = cutouts_.fill(tile_, reader_, spans_);
    if (draw.pass == Pass::layer) layers_.add(draw, spans_);
    if (!used) tile_.records.discard_from(first_record);
    if (used && draw.pass != Pass::layer) tile_.kind.include(draw);
  }

  SCANLIGHT_NOINLINE void paint_lines(Bools active) {
    spans_.walk(tile_, line_edge(*draw_, batch_.corners), active, {}, {}, 0);
    spans_.cut_into_segments();
    const View& view = tile_.frame->view;
    const Rgba<float> color = shade_fragment<float>(view, *draw_, surface_of<float>(*draw_),
                                                    TrianglePlanes{}, {0, 0, 1}, true);
    paint_segments(tile_.pixels, spans_, opaque_pixel(view, *draw_, 0.0f, 0.0f, color));
  }

  /// Large triangles are worth asking about one by one: a wall's cluster is seldom all hidden.
  SCANLIGHT_INLINE Bools drop_hidden(Bools active, const Gradients<Floats>& gradients,
                                     const DepthPlane<Floats>& depth) {
    const Rects box = samples_near(tile_.rect, batch_.corners, 0);
    active = active && box.any();
    const Bools large =
        active && (box.right - box.left + lane_count) * (box.bottom - box.top) > 600;
    if (!any(large)) return active;

    // A plane is nearest at a corner of the box, and rounding keeps it so.
    const Ints x = select(depth.plane.d_dx > 0.0f, box.right - 1, box.left);
    const Ints y = select(depth.plane.d_dy > 0.0f, box.bottom - 1, box.top);
    const auto nearest =
        spill(depth_along_span(depth, on_scanline(depth.plane, to_float(y) - gradients.origin_y),
                               to_float(x) - gradients.origin_x));
    const auto left = spill(box.left), top = spill(box.top), right = spill(box.right),
               bottom = spill(box.bottom);
    int shown = static_cast<int>(lane_bits(active));
    for (std::uint64_t lanes = lane_bits(large); lanes != 0;) {
      const int lane = take_lane(lanes);
      if (occlusion_.hides(tile_, tile_.part_of({left[lane], top[lane], right[lane], bottom[lane]}),
                           nearest[lane]))
        shown ^= 1 << lane;
    }
    return lanes_from_bits(shown);
  }

  /// The rest of each record, as records.hpp lays it out.
  SCANLIGHT_INLINE void append_planes(const Gradients<Floats>& gradients,
                                      const std::array<Floats, 3>& header, bool clipped) {
    const Draw& draw = *draw_;
    if (!channels_ready_) shade_vertices_and_polygons();
    const std::array<Ints, 3> vertices{vertex_at(batch_.words, 0), vertex_at(batch_.words, 1),
                                       vertex_at(batch_.words, 2)};
    for (const Channel channel : draw.interpolated) {
      const float* table = channels_[channel].data();
      std::array<Floats, 3> values{look_up<max_cluster_vertices>(table, vertices[0]),
                                   look_up<max_cluster_vertices>(table, vertices[1]),
                                   look_up<max_cluster_vertices>(table, vertices[2])};
      if (clipped) {
        values = {weighted_sum(batch_.weights[0], values), weighted_sum(batch_.weights[1], values),
                  weighted_sum(batch_.weights[2], values)};
      }
      const Plane<Floats> plane =
          channel_plane(tile_.frame->view, gradients, batch_.corners, values);
      tile_.records.append(
          {plane.value, plane.d_dx, plane.d_dy, header[draw.interpolated.place_of(channel) % 3]});
    }

    if (draw.paint == Paint::flat) append_constants(Channel::red, draw.vertex_alpha);
    for (int i = 3; i + 3 <= draw.constant.size(); i += 3)
      append_constants(draw.constant.begin()[i], false);
    if (needs_depth_plane(draw)) {
      const DepthPlane<Floats> depth = true_depth(gradients, batch_.corners);
      tile_.records.append({depth.plane.value, depth.plane.d_dx, depth.plane.d_dy, depth.farthest});
    }
  }

  [[nodiscard]] SCANLIGHT_INLINE Floats polygon_value(Channel channel) const {
    return look_up<max_cluster_triangles>(channels_[channel].data(), number_of(batch_.words));
  }

  SCANLIGHT_INLINE void append_constants(Channel first, bool with_alpha) {
    tile_.records.append({polygon_value(first), polygon_value(first + 1), polygon_value(first + 2),
                          with_alpha ? polygon_value(Channel::alpha) : Floats(1.0f)});
  }

  SCANLIGHT_NOINLINE void shade_vertices_and_polygons() {
    const Draw& draw = *draw_;
    // A polygon's centre can lie outside its cluster, so flat shading keeps every light.
    const View& view = draw.paint == Paint::gouraud
                           ? lights_.for_cluster(tile_.frame->view, draw, visible_->cluster)
                           : tile_.frame->view;
    if (is_lit_already(draw)) {
      surface_ = surface_of<BlockFloats>(draw);
      count_lighting_calls();
    }
    for (int first = 0;
         draw.interpolated.size() > 0 && first < static_cast<int>(cluster_.vertices.count);
         first += block_size) {
      shade_vertex(view, draw, surface_, {draw.shape->vertices, cluster_.vertices, first}, side_,
                   shaded_);
      for (const Channel channel : draw.interpolated)
        store(shaded_[channel], &channels_[channel][first]);
    }
    for (int first = 0;
         draw.paint == Paint::flat && first < static_cast<int>(cluster_.triangles.count);
         first += block_size) {
      light_entry(view, draw, surface_, {draw.shape->polygons, cluster_.triangles, first}, side_,
                  shaded_);
      for (const Channel channel : draw.constant)
        store(shaded_[channel], &channels_[channel][first]);
    }
    channels_ready_ = true;
  }

  /// Only the first tile to light a side of the cluster counts it.
  void count_lighting_calls() {
    const int side_bit = 1 << static_cast<int>(side_);
    if ((std::atomic_ref{visible_->counted_sides}.fetch_or(side_bit, std::memory_order_relaxed) &
         side_bit) != 0)
      return;
    tile_.stats.lighting_calls +=
        draw_->paint == Paint::flat ? cluster_.polygon_count : cluster_.vertices.count;
  }

  Tile& tile_;
  Occlusion& occlusion_;
  RecordReader& reader_;
  Layers& layers_;

  VisibleCluster* visible_ = nullptr;
  const Draw* draw_ = nullptr;
  Cluster cluster_;
  Side side_ = Side::front;
  bool channels_ready_ = false;

  CulledLights lights_;
  ClusterAssembly assembly_;
  Batch batch_;
  SpanList spans_;
  CutoutFiller cutouts_;
  Surface<BlockFloats> surface_;
  PerChannel<BlockFloats> shaded_;
  PerChannel<LaneArray<float, max_cluster_triangles>>
      channels_;  // by vertex, or by triangle if constant
};

SCANLIGHT_END_TARGET
