#pragma once

// Draws one cluster into one tile, a triangle in each lane. Depth goes first: vertices are shaded,
// and the other planes set up, only once some sample has been won.

#include <atomic>

#include "tiled/cluster_assembly.hpp"
#include "tiled/cutouts.hpp"
#include "tiled/layers.hpp"

SCANLIGHT_BEGIN_TARGET

class ClusterRasterizer {
 public:
  ClusterRasterizer(Tile& tile, RecordReader& reader, Layers& layers)
      : tile_{tile}, reader_{reader}, layers_{layers} {}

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
    const Bools active = lane_numbers() < count;
    const bool triangles = draw.primitive == Primitive::polygons;
    const Gradients<Floats> gradients =
        triangles ? triangle_gradients(corners) : line_gradients(corners);
    const DepthPlane<Floats> depth = tested_depth(draw, gradients, corners);

    const int first_record = tile_.records.open();
    if (triangles) {
      spans_.walk(tile_, triangle_edges(corners), active, gradients, depth, first_record);
    } else {
      spans_.walk(tile_, line_edge(draw, corners), active, gradients, depth, first_record);
    }
    if (spans_.size() == 0) return;

    const Ints triangle = number_of(batch_.words) + static_cast<int>(cluster_.triangles.first);
    tile_.records.append({gradients.origin_x, gradients.origin_y,
                          float_from_bits(Records::tag_of(draw)), float_from_bits(triangle)});
    bool used = draw.pass != Pass::opaque || fill_spans(tile_, spans_);
    if (used) append_planes(gradients, clipped);
    if (draw.pass == Pass::cutout) used = cutouts_.fill(tile_, reader_, spans_);
    if (draw.pass == Pass::layer) layers_.add(spans_);
    if (!used) tile_.records.discard_from(first_record);
  }

  /// The rest of each record, as records.hpp lays it out.
  SCANLIGHT_INLINE void append_planes(const Gradients<Floats>& gradients, bool clipped) {
    const Draw& draw = *draw_;
    if (!channels_ready_) shade_vertices_and_polygons();
    if (needs_depth_plane(draw)) {
      const DepthPlane<Floats> depth = true_depth(gradients, batch_.corners);
      tile_.records.append({depth.plane.value, depth.plane.d_dx, depth.plane.d_dy, depth.farthest});
    }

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
      tile_.records.append({plane.value, plane.d_dx, plane.d_dy, plane.d_dy});
    }

    for (int i = 0; i < draw.constant.size(); i += 4) {
      tile_.records.append(
          {polygon_value(i), polygon_value(i + 1), polygon_value(i + 2), polygon_value(i + 3)});
    }
  }

  [[nodiscard]] SCANLIGHT_INLINE Floats polygon_value(int index) const {
    return look_up<max_cluster_triangles>(channels_[draw_->constant.padded(index)].data(),
                                          number_of(batch_.words));
  }

  SCANLIGHT_NOINLINE void shade_vertices_and_polygons() {
    const View& view = tile_.frame->view;
    const Draw& draw = *draw_;
    if (draw.paint == Paint::flat || draw.paint == Paint::gouraud) {
      surface_ = surface_of<BlockFloats>(draw);
      count_lighting_calls();
    }
    for (int first = 0;
         draw.interpolated.size() > 0 && first < static_cast<int>(cluster_.vertices.count);
         first += block_size) {
      shade_vertex(view, draw, surface_, {draw.mesh->vertices, cluster_.vertices, first}, side_,
                   shaded_);
      for (const Channel channel : draw.interpolated)
        store(shaded_[channel], &channels_[channel][first]);
    }
    for (int first = 0;
         draw.paint == Paint::flat && first < static_cast<int>(cluster_.triangles.count);
         first += block_size) {
      light_entry(view, draw, surface_, {draw.mesh->polygons, cluster_.triangles, first}, side_,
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
  RecordReader& reader_;
  Layers& layers_;

  VisibleCluster* visible_ = nullptr;
  const Draw* draw_ = nullptr;
  Cluster cluster_;
  Side side_ = Side::front;
  bool channels_ready_ = false;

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
