#pragma once

// From a cluster to the triangles or lines of it that matter to one tile: transform its vertices,
// drop what faces away or holds no sample of the tile, and clip the few that need it.

#include <vector>

#include "pipeline/clip.hpp"
#include "pipeline/edge_walk.hpp"
#include "prepared/fetch.hpp"
#include "tiled/tile.hpp"

SCANLIGHT_BEGIN_TARGET

/// Part of a triangle or line that was clipped.
struct Piece {
  int word;
  Corners<float> corners;
  ClipWeights<float> weights;
};

/// A Rect for each lane.
struct Rects {
  Ints left, top, right, bottom;

  [[nodiscard]] SCANLIGHT_INLINE Bools any() const { return left < right && top < bottom; }
};

/// The samples of a tile that lie in the corners' bounding box, grown by `reach` subpixels.
SCANLIGHT_INLINE Rects samples_near(const Rect& tile, const Corners<Floats>& corners, int reach) {
  const auto& [a, b, c] = corners;
  return {max(first_pixel_from(min(min(a.x, b.x), c.x) - reach), tile.left),
          max(first_pixel_from(min(min(a.y, b.y), c.y) - reach), tile.top),
          min(first_pixel_from(max(max(a.x, b.x), c.x) + reach), tile.right),
          min(first_pixel_from(max(max(a.y, b.y), c.y) + reach), tile.bottom)};
}

class ClusterAssembly {
 public:
  using WordList = LaneList<3 * max_cluster_triangles>;

  /// The survivors, by the side that shows.
  std::array<WordList, 2> whole;
  std::array<std::vector<Piece>, 2> pieces;

  ClusterAssembly() {
    for (std::vector<Piece>& list : pieces) list.reserve(std::size_t{7} * max_cluster_triangles);
  }

  SCANLIGHT_INLINE void assemble(const Tile& tile, const Draw& draw, const Cluster& cluster) {
    const View& view = tile.frame->view;
    whole[0].size = whole[1].size = to_clip_.size = 0;
    pieces[0].clear();
    pieces[1].clear();
    const bool any_outside = transform_vertices(view, draw, cluster);
    if (any_outside) find_outcodes(tile, draw, cluster);

    const int count = static_cast<int>(cluster.triangles.count);
    for (int first = 0; first < count; first += lane_count) {
      const Ints words = load<Ints>(&draw.shape->triangles[cluster.triangles.first + first]);
      const Bools present = lane_numbers() < count - first;
      if (draw.primitive == Primitive::polygons) {
        sort_triangles(tile, draw, words,
                       any_outside ? set_aside_clipped(words, present) : present);
        continue;
      }
      for (int corner = 0; corner < 3; ++corner) {
        const Bools drawn = present && draws_edge(words, draw.edge_shift, corner);
        const Ints lines = edge_of(words, corner);
        sort_lines(tile, draw, lines, any_outside ? set_aside_clipped(lines, drawn) : drawn);
      }
    }
    for (int i = 0; i < to_clip_.size; ++i) cut_into_pieces(view, draw, cluster, to_clip_.items[i]);
  }

  [[nodiscard]] SCANLIGHT_INLINE Corners<Floats> corners_of(Ints words) const {
    return {screen_vertex(vertex_at(words, 0)), screen_vertex(vertex_at(words, 1)),
            screen_vertex(vertex_at(words, 2))};
  }

 private:
  static constexpr int needs_clipping = 1 << 5;  // the lower bits are for five planes

  [[nodiscard]] SCANLIGHT_INLINE ScreenVertex<Floats> screen_vertex(Ints vertex) const {
    return {look_up<max_cluster_vertices>(x_.data(), vertex),
            look_up<max_cluster_vertices>(y_.data(), vertex),
            look_up<max_cluster_vertices>(depth_.data(), vertex)};
  }

  template <class Float>
  static SCANLIGHT_INLINE ClipVertex<Float> clip_vertex(const View& view, const Draw& draw,
                                                        const Cluster& cluster, int index) {
    return view_to_clip(
        view, model_to_view<Float>(draw, {draw.shape->vertices, cluster.vertices, index}));
  }

  /// Returns whether any of them needs clipping.
  SCANLIGHT_INLINE bool transform_vertices(const View& view, const Draw& draw,
                                           const Cluster& cluster) {
    const int count = static_cast<int>(cluster.vertices.count);
    Bools outside = no_lanes<Ints>();
    for (int first = 0; first < count; first += lane_count) {
      const ClipVertex<Floats> vertex = clip_vertex<Floats>(view, draw, cluster, first);
      const Bools inside = needs_no_clipping(view, vertex);
      outside = outside || (!inside && lane_numbers() < count - first);
      if (lane_count == 1 && !any(inside)) continue;  // its coordinates could overflow an int
      const ScreenVertex<Floats> on_screen = clip_to_screen(view, vertex);
      store(on_screen.x, &x_[first]);
      store(on_screen.y, &y_[first]);
      store(on_screen.depth, &depth_[first]);
    }
    return any(outside);
  }

  /// Notes which of the tile's planes each vertex is clearly outside.
  SCANLIGHT_NOINLINE void find_outcodes(const Tile& tile, const Draw& draw,
                                        const Cluster& cluster) {
    const View& view = tile.frame->view;
    const int margin = draw.line_width;
    const glm::vec2 scale = 2.0f / glm::vec2{view.width, view.height};
    const glm::vec2 low = glm::vec2{tile.rect.left - margin, tile.rect.top - margin} * scale - 1.0f;
    const glm::vec2 high =
        glm::vec2{tile.rect.right + margin, tile.rect.bottom + margin} * scale - 1.0f;
    for (int first = 0; first < static_cast<int>(cluster.vertices.count); first += lane_count) {
      const ClipVertex<Floats> vertex = clip_vertex<Floats>(view, draw, cluster, first);
      const Floats slack = abs(vertex.w) * 1e-5f;
      const std::array<Bools, 6> outside{
          vertex.x + slack<vertex.w * low.x, vertex.x - slack> vertex.w * high.x,
          slack - vertex.y<vertex.w * low.y, -slack - vertex.y> vertex.w * high.y,
          vertex.distance < view.near_plane, !needs_no_clipping(view, vertex)};
      Ints code = 0;
      for (int plane = 0; plane < 6; ++plane)
        code = select(outside[plane], code | 1 << plane, code);
      store(code, &outcodes_[first]);
    }
  }

  /// Returns the lanes that need no clipping.
  SCANLIGHT_INLINE Bools set_aside_clipped(Ints words, Bools present) {
    const Ints a = look_up<max_cluster_vertices>(outcodes_.data(), vertex_at(words, 0));
    const Ints b = look_up<max_cluster_vertices>(outcodes_.data(), vertex_at(words, 1));
    const Ints c = look_up<max_cluster_vertices>(outcodes_.data(), vertex_at(words, 2));
    const Bools clipped = (a | b | c) >= needs_clipping;
    to_clip_.add(present && clipped && (a & b & c & (needs_clipping - 1)) == 0, words);
    return present && !clipped;
  }

  SCANLIGHT_INLINE void sort_triangles(const Tile& tile, const Draw& draw, Ints words,
                                       Bools present) {
    const Corners<Floats> corners = corners_of(words);
    const Bools in_tile = present && samples_near(tile.rect, corners, 0).any();
    const Floats area = signed_area(corners);
    whole[0].add(in_tile && shows_side(Side::front, draw, area), words);
    if (!draw.cull_back_faces) whole[1].add(in_tile && shows_side(Side::back, draw, area), words);
  }

  SCANLIGHT_INLINE void sort_lines(const Tile& tile, const Draw& draw, Ints lines, Bools present) {
    whole[0].add(
        present && samples_near(tile.rect, corners_of(lines), draw.line_width * half_pixel).any(),
        lines);
  }

  SCANLIGHT_NOINLINE void cut_into_pieces(const View& view, const Draw& draw,
                                          const Cluster& cluster, int word) {
    const ClippedPolygon polygon =
        clip(view, draw.primitive,
             {clip_vertex<float>(view, draw, cluster, vertex_at(word, 0)),
              clip_vertex<float>(view, draw, cluster, vertex_at(word, 1)),
              clip_vertex<float>(view, draw, cluster, vertex_at(word, 2))});
    for (int index = 0; index < polygon.piece_count(); ++index) {
      const Piece piece{word, piece_on_screen(view, polygon, index),
                        weights_of_piece(polygon, index)};
      const float area = signed_area(piece.corners);
      if (draw.primitive != Primitive::polygons || shows_side(Side::front, draw, area)) {
        pieces[0].push_back(piece);
      } else if (!draw.cull_back_faces && shows_side(Side::back, draw, area)) {
        pieces[1].push_back(piece);
      }
    }
  }

  LaneArray<int, max_cluster_vertices> x_, y_, outcodes_;
  LaneArray<float, max_cluster_vertices> depth_;
  WordList to_clip_;
};

SCANLIGHT_END_TARGET
