#pragma once

// Draws one cluster into one tile, a triangle in each lane. Depth goes first: vertices are shaded,
// and the other planes set up, only once some sample has been won.

#include "tiled/cluster_assembly.hpp"
#include "tiled/cluster_varyings.hpp"
#include "tiled/cutouts.hpp"
#include "tiled/depth_fill.hpp"
#include "tiled/layers.hpp"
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
      varyings_are_ready_ = false;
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
    ClipWeights<Floats> weights;  // only for clipped pieces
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
    const View& view = tile_.frame->view;
    const Corners<Floats>& corners = batch_.corners;
    Bools active = lane_numbers() < count;
    if (!draw.depth_test) {
      paint_lines(active);
      return;
    }

    const DepthSetup<Floats> setup = set_up_depth(draw, corners);
    const Gradients<Floats>& gradients = setup.gradients;
    const DepthPlane<Floats>& depth = setup.tested_depth;
    const int first_record = tile_.records.open(draw);
    if (draw.primitive == Primitive::polygons) {
      active = drop_hidden(active, gradients, depth);
      if (!any(active)) return;
      spans_.walk(tile_, triangle_edges(corners), active, gradients, depth, first_record);
    } else {
      spans_.walk(tile_, line_edge(draw, corners), active, gradients, depth, first_record);
    }
    if (spans_.size() == 0) return;
    if (view.depth_only && draw.pass == Pass::opaque) {
      fill_depths_only(tile_, spans_);
      return;
    }

    const Ints triangle = number_of(batch_.words) + static_cast<int>(cluster_.triangles.first);
    RecordWriter writer{tile_.records,
                        draw,
                        {gradients.origin_x, gradients.origin_y, float_from_bits(tag_of(draw))}};
    tile_.records.append(
        {writer.header[0], writer.header[1], writer.header[2], float_from_bits(triangle)});
    const bool needs_alpha = draw.pass == Pass::cutout || draw.pass == Pass::layer;
    if (draw.pass == Pass::cutout) spans_.cut_into_segments();
    bool used = needs_alpha || fill_opaque(tile_, spans_);
    if (used) {
      if (!varyings_are_ready_) varyings_.shade(tile_, *visible_, side_);
      varyings_are_ready_ = true;
      set_up_varyings(view, draw, setup, clipped ? &batch_.weights : nullptr,
                      varyings_.of(batch_.words), writer);
    }
    if (draw.pass == Pass::cutout) used = cutouts_.fill(tile_, reader_, spans_);
    if (draw.pass == Pass::layer) layers_.add(draw, spans_);
    if (!used) tile_.records.discard_from(first_record);
    if (used && draw.pass != Pass::layer) {
      tile_.kind.include(draw);
      tile_.has_moved_depths |= draw.depth_is_moved;
    }
  }

  /// Without a depth test or fog, a wireframe's lines go straight over the finished tile.
  SCANLIGHT_NOINLINE void paint_lines(Bools active) {
    spans_.walk(tile_, line_edge(*draw_, batch_.corners), active, {}, {}, 0);
    spans_.cut_into_segments();
    const Rgb<float> color = wireframe_color(material_of<float>(*draw_));
    paint_segments(tile_.pixels, spans_, opaque_pixel(tile_.frame->view, color));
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

  Tile& tile_;
  Occlusion& occlusion_;
  RecordReader& reader_;
  Layers& layers_;

  VisibleCluster* visible_ = nullptr;
  const Draw* draw_ = nullptr;
  Cluster cluster_;
  Side side_ = Side::front;
  bool varyings_are_ready_ = false;

  ClusterAssembly assembly_;
  Batch batch_;
  SpanList spans_;
  CutoutFiller cutouts_;
  ClusterVaryings varyings_;
};

SCANLIGHT_END_TARGET
