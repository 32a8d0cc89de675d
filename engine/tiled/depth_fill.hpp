#pragma once

// Opaque spans go into a tile's z-buffer, a vector at a time.

#include "tiled/segments.hpp"

SCANLIGHT_BEGIN_TARGET

/// Exact ties are so rare that a first attempt only notes them, and a second settles them.
template <bool settle_ties>
class DepthFill {
 public:
  SCANLIGHT_INLINE explicit DepthFill(Tile& tile) : tile_{tile} {}

  /// For short spans, where a loop along each would end at a mispredicted branch.
  SCANLIGHT_INLINE void segment_by_segment(const SpanList& spans) {
    for (int first = 0; first < spans.size(); first += lane_count) {
      Segments segments;
      segments.unpack(spans, first);
      for (int i = 0; i < segments.count; ++i)
        write(segments.covered(i), segments.depths(i), segments.record[i], segments.offset[i]);
    }
  }

  SCANLIGHT_INLINE void span_by_span(const SpanList& spans) {
    for (int i = 0, count = spans.size(); i < count; ++i) {
      const TileSpan<float> span = spans.at<float>(i);
      const int row = span.y * tile_stride;
      int x = round_down(span.left, lane_count);
      Floats column = to_float(lane_numbers() + x);
      const Floats last = to_float(span.right - 1);
      Bools covered = column >= to_float(span.left);
      for (; x + lane_count < span.right; x += lane_count) {
        write(covered, span.depth.at(column), span.record, row + x);
        covered = !no_lanes<Ints>();
        column = column + float{lane_count};
      }
      write(covered && column <= last, span.depth.at(column), span.record, row + x);
    }
  }

  [[nodiscard]] SCANLIGHT_INLINE bool met_a_tie() const { return any(closest_margin_ == 0.0f); }
  [[nodiscard]] SCANLIGHT_INLINE bool lost_everywhere() const { return all(best_margin_ < 0.0f); }

 private:
  SCANLIGHT_INLINE void write(Bools covered, Floats depth, int record, int offset) {
    depth = select(covered, depth, Floats(no_depth));
    const Floats old_depth = load<Floats>(&tile_.depth[offset]);
    const Bools won =
        settle_ties ? tile_.passes_depth_test(covered, depth, record, offset) : depth > old_depth;
    store(max(depth, old_depth), &tile_.depth[offset]);
    store_where(won, Ints(record), &tile_.record[offset]);

    // Wins and ties are noted as margins of depth, since AVX-512 is slow to combine masks.
    const Floats margin = select(covered, depth - old_depth, Floats(-1.0f));
    best_margin_ = max(best_margin_, margin);
    closest_margin_ = min(closest_margin_, abs(margin));
  }

  Tile& tile_;
  Floats best_margin_ = -1.0f;
  Floats closest_margin_ = 1.0f;
};

/// Returns false only if no sample was won.
SCANLIGHT_INLINE bool fill_opaque(Tile& tile, SpanList& spans) {
  const bool long_spans = spans.fragments() > spans.size() * 2 * lane_count;
  DepthFill<false> fill{tile};
  if (long_spans) {
    fill.span_by_span(spans);
  } else {
    spans.cut_into_segments();
    fill.segment_by_segment(spans);
  }
  if (fill.met_a_tie()) [[unlikely]] {
    if (long_spans) spans.cut_into_segments();
    DepthFill<true>{tile}.segment_by_segment(spans);
  }
  return !fill.lost_everywhere();
}

SCANLIGHT_END_TARGET
