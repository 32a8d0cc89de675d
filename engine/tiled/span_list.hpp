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

  // From the top: 7 bits of row, 4 of lane, 10 of right and 10 of left.
  static_assert(max_tile_height <= 128 && lane_count <= 16 && max_tile_width + lane_count < 1024);
  LaneArray<int, capacity> places_;
  LaneArray<float, capacity> scanline_depths_;
  LaneArray<float> d_dx_, farthest_, nearest_, origin_x_;
  int first_record_ = 0;
  int size_ = 0;
  int fragments_ = 0;
};

SCANLIGHT_END_TARGET
