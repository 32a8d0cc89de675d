#pragma once

// The spans of a vector of triangles. Each lane walks its own triangle down the tile, a row at a
// time, and the spans that aren't empty are packed into one list.

#include "pipeline/line_walk.hpp"
#include "tiled/tile.hpp"

SCANLIGHT_BEGIN_TARGET

/// One span, in the tile's coordinates, with all that it takes to find its depths.
struct TileSpan {
  int y, left, right;
  int record;
  float scanline_depth, d_dx;
  float farthest, nearest;
  float origin_x;

  template <class Float>
  [[nodiscard]] SCANLIGHT_INLINE BoolOf<Float> covers(int first_x) const {
    const IntOf<Float> x = lane_numbers<IntOf<Float>>() + first_x;
    return x >= left && x < right;
  }

  template <class Float>
  [[nodiscard]] SCANLIGHT_INLINE Float depths(int first_x) const {
    const Float x = to_float(lane_numbers<IntOf<Float>>() + first_x);
    return depth_along_span<Float>({{0.0f, d_dx, 0.0f}, farthest, nearest}, scanline_depth,
                                   x - origin_x);
  }
};

class SpanList {
 public:
  template <class Edges>
  SCANLIGHT_INLINE void walk(Tile& tile, const Edges& edges, Bools active,
                             const Gradients<Floats>& gradients, const DepthPlane<Floats>& depth,
                             int first_record) {
    const Rect rect = tile.rect;
    first_record_ = first_record;
    store(depth.plane.d_dx, d_dx_.data());
    store(depth.farthest, farthest_.data());
    store(depth.nearest, nearest_.data());
    store(gradients.origin_x - to_float(rect.left), origin_x_.data());

    int size = 0;
    Ints fragments = 0;
    Ints y = max(edges.first_row, rect.top);
    const Ints end_row = select(active, min(edges.end_row, rect.bottom), Ints(0));
    for (Bools walking = y < end_row; any(walking); y = y + 1, walking = y < end_row) {
      const Span<Ints> span = span_at(edges, y);
      const Ints left = max(span.left, rect.left) - rect.left;
      const Ints right = min(span.right, rect.right) - rect.left;
      const Bools found = walking && left < right;
      store_chosen(found, (y - rect.top) << 24 | lane_numbers() << 20 | right << 10 | left,
                   &places_[size]);
      store_chosen(found, on_scanline(depth.plane, to_float(y) - gradients.origin_y),
                   &scanline_depths_[size]);
      size += count_true(found);
      fragments = select(found, fragments + (right - left), fragments);
    }
    size_ = size;
    tile.stats.spans += size;
    tile.stats.fragments += sum(fragments);
  }

  [[nodiscard]] int size() const { return size_; }

  SCANLIGHT_INLINE TileSpan operator[](int index) const {
    const int place = places_[index];
    const int lane = place >> 20 & 15;
    return {place >> 24,
            place & 1023,
            place >> 10 & 1023,
            first_record_ + lane,
            scanline_depths_[index],
            d_dx_[lane],
            farthest_[lane],
            nearest_[lane],
            origin_x_[lane]};
  }

 private:
  static constexpr int capacity = (max_tile_height + 1) * lane_count;

  LaneArray<int, capacity> places_;  // row, lane, right and left
  LaneArray<float, capacity> scanline_depths_;
  LaneArray<float> d_dx_, farthest_, nearest_, origin_x_;
  int first_record_ = 0;
  int size_ = 0;
};

/// Opaque spans go into the z-buffer. Returns whether any sample was won.
/// Vectors are aligned to the tile, not to the span: a load that matches an earlier store exactly
/// can take its data at once, while one that only overlaps it has to wait.
SCANLIGHT_INLINE bool fill_spans(Tile& tile, const SpanList& spans) {
  Bools won_any = no_lanes<Ints>();
  for (int i = 0, count = spans.size(); i < count; ++i) {
    const TileSpan span = spans[i];
    int x = round_down(span.left, lane_count);
    do {
      const int offset = span.y * tile_stride + x;
      const Floats depth = span.depths<Floats>(x);
      const Bools won = tile.wins(span.covers<Floats>(x), depth, span.record, offset);
      store(select(won, depth, load<Floats>(&tile.depth[offset])), &tile.depth[offset]);
      store(select(won, Ints(span.record), load<Ints>(&tile.record[offset])), &tile.record[offset]);
      won_any = won_any || won;
      x += lane_count;
    } while (x < span.right);
  }
  return any(won_any);
}

SCANLIGHT_END_TARGET
