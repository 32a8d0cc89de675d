#pragma once

// The spans of a vector of triangles. Each lane walks its own triangle down the tile, a row at a
// time, and the spans that aren't empty are packed into one list.

#include "pipeline/line_walk.hpp"
#include "tiled/tile.hpp"

SCANLIGHT_BEGIN_TARGET

/// What it takes to find the depths along a span.
template <class Float>
struct SpanDepth {
  Float scanline_depth, d_dx;
  Float farthest, nearest;
  Float origin_x;  ///< Corner a, counted from the same place as the x that `at` is given.

  template <class Wider>
  [[nodiscard]] SCANLIGHT_INLINE Wider at(Wider x) const {
    return depth_along_span<Wider>({{0.0f, d_dx, 0.0f}, farthest, nearest}, scanline_depth,
                                   x - origin_x);
  }
};

/// A span, or one for each lane, in the tile's coordinates.
template <class Float>
struct TileSpan {
  IntOf<Float> y, left, right;
  IntOf<Float> record;
  SpanDepth<Float> depth;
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

  /// The spans from `index` on, one for each lane.
  template <class Float>
  [[nodiscard]] SCANLIGHT_INLINE TileSpan<Float> at(int index) const {
    const IntOf<Float> place = load<IntOf<Float>>(&places_[index]);
    const IntOf<Float> lane = place >> 20 & (lane_count - 1);
    static_assert(Records::record_stride == 1 << 2);
    return {
        place >> 24,
        place & 1023,
        place >> 10 & 1023,
        (lane << 2) + first_record_,
        {load<Float>(&scanline_depths_[index]), look_up<lane_count>(d_dx_.data(), lane),
         look_up<lane_count>(farthest_.data(), lane), look_up<lane_count>(nearest_.data(), lane),
         look_up<lane_count>(origin_x_.data(), lane)}};
  }

  /// Cuts the spans wherever a vector of the tile ends. What is cut off joins the end of the list,
  /// and is cut again in its turn.
  SCANLIGHT_INLINE void cut_into_segments() {
    int size = size_;
    for (int next = 0; next < size;) {
      const Ints place = load<Ints>(&places_[next]);
      const Floats scanline_depth = load<Floats>(&scanline_depths_[next]);
      const Ints rest = (place | (lane_count - 1)) + 1;
      const Bools goes_on = lane_numbers() < size - next && (rest & 1023) < (place >> 10 & 1023);
      next = min(next + lane_count, size);
      store_chosen(goes_on, rest, &places_[size]);
      store_chosen(goes_on, scanline_depth, &scanline_depths_[size]);
      size += count_true(goes_on);
    }
    size_ = size;
  }

 private:
  static constexpr int capacity = max_tile_height * max_tile_width + 2 * lane_count;

  LaneArray<int, capacity> places_;  // row, lane, right and left
  LaneArray<float, capacity> scanline_depths_;
  LaneArray<float> d_dx_, farthest_, nearest_, origin_x_;
  int first_record_ = 0;
  int size_ = 0;
};

/// For each segment, a bit for each lane of its vector that it covers.
SCANLIGHT_INLINE Ints covered_lanes(const TileSpan<Floats>& segment) {
  const Ints end = (segment.left & -lane_count) + lane_count;
  const Ints every_lane = (1 << lane_count) - 1;
  return (every_lane >> max(end - segment.right, 0)) - (every_lane >> (end - segment.left));
}

/// A vector's worth of segments, unpacked so that a loop over them has nothing left to work out and
/// no branch to mispredict. A segment's vector is aligned to the tile, not to its span: a load that
/// matches an earlier store exactly can take its data at once, while one that overlaps it must
/// wait.
struct Segments {
  LaneArray<int> offset, lanes, record;
  LaneArray<float> scanline_depth, d_dx, farthest, nearest, origin_x;
  int count;

  SCANLIGHT_INLINE void unpack(const SpanList& spans, int first) {
    const TileSpan<Floats> span = spans.at<Floats>(first);
    const Ints x = span.left & -lane_count;
    store(span.y * tile_stride + x, offset.data());
    store(covered_lanes(span), lanes.data());
    store(span.record, record.data());
    store(span.depth.scanline_depth, scanline_depth.data());
    store(span.depth.d_dx, d_dx.data());
    store(span.depth.farthest, farthest.data());
    store(span.depth.nearest, nearest.data());
    store(span.depth.origin_x - to_float(x), origin_x.data());
    count = min(spans.size() - first, lane_count);
  }

  [[nodiscard]] SCANLIGHT_INLINE Bools covered(int i) const { return lanes_from_bits(lanes[i]); }

  [[nodiscard]] SCANLIGHT_INLINE Floats depths(int i) const {
    return SpanDepth<float>{scanline_depth[i], d_dx[i], farthest[i], nearest[i], origin_x[i]}.at(
        to_float(lane_numbers()));
  }
};

/// Opaque segments go into the z-buffer. Returns false only if no sample was won.
/// Exact ties are so rare that the first attempt only notes them, and a second settles them.
template <bool settle_ties = false>
SCANLIGHT_INLINE bool fill_segments(Tile& tile, const SpanList& spans) {
  // Wins and ties are noted as margins of depth, since AVX-512 is slow to combine masks.
  Floats best_margin = -1.0f, closest_margin = 1.0f;
  for (int first = 0; first < spans.size(); first += lane_count) {
    Segments segments;
    segments.unpack(spans, first);
    for (int i = 0; i < segments.count; ++i) {
      const int offset = segments.offset[i];
      const Bools covered = segments.covered(i);
      const Floats depth = select(covered, segments.depths(i), Floats(no_depth));
      const Floats old_depth = load<Floats>(&tile.depth[offset]);
      const Bools won =
          settle_ties ? tile.wins(covered, depth, segments.record[i], offset) : depth > old_depth;
      store(max(depth, old_depth), &tile.depth[offset]);
      store_where(won, Ints(segments.record[i]), &tile.record[offset]);

      const Floats margin = select(covered, depth - old_depth, Floats(-1.0f));
      best_margin = max(best_margin, margin);
      closest_margin = min(closest_margin, abs(margin));
    }
  }
  if constexpr (!settle_ties) {
    if (any(closest_margin == 0.0f)) [[unlikely]]
      fill_segments<true>(tile, spans);
  }
  return any(best_margin >= 0.0f);
}

/// Lines that nothing hides have no use for the z-buffer, and go straight over the finished tile.
SCANLIGHT_INLINE void paint_segments(TilePixels pixels, const SpanList& spans, Ints color) {
  for (int first = 0; first < spans.size(); first += lane_count) {
    const TileSpan<Floats> span = spans.at<Floats>(first);
    const auto y = spill(span.y), x = spill(span.left & -lane_count),
               lanes = spill(covered_lanes(span));
    for (int i = 0, count = min(spans.size() - first, lane_count); i < count; ++i) {
      store_where(lanes_from_bits(lanes[i]), color, pixels.at(x[i], y[i]));
    }
  }
}

SCANLIGHT_END_TARGET
