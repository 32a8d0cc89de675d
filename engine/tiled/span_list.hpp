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

    size_ = fragments_ = 0;
    const Ints first_row = max(edges.first_row, rect.top);
    const Rows rows{first_row, select(active, min(edges.end_row, rect.bottom), first_row),
                    lane_numbers(), gradients.origin_y, depth.plane};
    if (are_few_and_tall(rows.end - rows.first)) {
      walk_one_at_a_time(rect, Edges{edges}, Rows{rows});
    } else {
      add_spans(rect, edges, rows, 1);
    }
    tile.stats.spans += size_;
    tile.stats.fragments += fragments_;
  }

  [[nodiscard]] int size() const { return size_; }

  [[nodiscard]] int fragments() const { return fragments_; }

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

  /// What each lane walks.
  struct Rows {
    Ints first, end;
    Ints triangle;  // its lane in the batch
    Floats origin_y;
    Plane<Floats> depth;
  };

  template <class Edges>
  SCANLIGHT_INLINE void add_spans(const Rect rect, const Edges& edges, const Rows& rows, int step) {
    int size = size_;
    Ints fragments = 0;
    Ints y = rows.first;
    for (Bools walking = y < rows.end; any(walking); y = y + step, walking = y < rows.end) {
      const Span<Ints> span = span_at(edges, y);
      const Ints left = max(span.left, rect.left) - rect.left;
      const Ints right = min(span.right, rect.right) - rect.left;
      const Bools found = walking && left < right;
      store_chosen(found, (y - rect.top) << 24 | rows.triangle << 20 | right << 10 | left,
                   &places_[size]);
      store_chosen(found, on_scanline(rows.depth, to_float(y) - rows.origin_y),
                   &scanline_depths_[size]);
      size += count_true(found);
      fragments = select(found, fragments + (right - left), fragments);
    }
    size_ = size;
    fragments_ += sum(fragments);
  }

  /// Then most lanes would be idle for most of the walk.
  static SCANLIGHT_INLINE bool are_few_and_tall(Ints heights) {
    if (lane_count == 1 || !any(heights > 24)) return false;
    constexpr int cost_of_starting = 2 * lane_count;
    return sum(select(heights > 0, heights + cost_of_starting, Ints(0))) <
           highest(heights) * lane_count;
  }

  /// With a row in each lane, and the same triangle in all.
  template <class Edges>
  SCANLIGHT_NOINLINE void walk_one_at_a_time(const Rect& rect, const Edges& edges,
                                             const Rows& rows) {
    for (std::uint64_t lanes = lane_bits(rows.first < rows.end); lanes != 0;) {
      const int lane = take_lane(lanes);
      Rows own = spread_lane(rows, lane);
      own.first = own.first + lane_numbers();
      add_spans(rect, spread_lane(edges, lane), own, lane_count);
    }
  }

  LaneArray<int, capacity> places_;  // row, lane, right and left
  LaneArray<float, capacity> scanline_depths_;
  LaneArray<float> d_dx_, farthest_, nearest_, origin_x_;
  int first_record_ = 0;
  int size_ = 0;
  int fragments_ = 0;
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
