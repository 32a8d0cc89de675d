#pragma once

// Opaque spans go into a tile's z-buffer, a vector at a time.

#include "tiled/segments.hpp"

SCANLIGHT_BEGIN_TARGET

/// Exact ties are so rare that a first attempt only notes them, and a second settles them. A shadow
/// map needs nothing but the depths.
enum class Fill { noting_ties, settling_ties, depths_only };

template <Fill fill>
class DepthFill {
 public:
  SCANLIGHT_INLINE explicit DepthFill(Tile& tile) : tile_{tile} {}

  /// For short spans, where a loop along each would end at a mispredicted branch.
  SCANLIGHT_INLINE void segment_by_segment(const SpanList& spans) {
    for (int first = 0; first < spans.size(); first += lane_count) {
      Segments segments;
      segments.unpack(spans, first);
      HWY_UNROLL(1)  // unrolled, it would have eight exits to mispredict instead of one
      for (int i = 0; i < segments.count; ++i)
        write(only(segments.covered(i), segments.depths(i)), segments.record[i],
              segments.offset[i]);
    }
  }

  SCANLIGHT_INLINE void span_by_span(const SpanList& spans) {
    for (int i = 0, count = spans.size(); i < count; ++i) {
      const TileSpan<float> span = spans.at<float>(i);
      const int row = span.y * tile_stride;
      int x = round_down(span.left, lane_count);
      Floats column = to_float(lane_numbers() + x);
      Floats depth = only(column >= to_float(span.left), span.depth.at(column));
      for (; x + lane_count < span.right; x += lane_count) {
        write(depth, span.record, row + x);
        column = column + float{lane_count};
        depth = span.depth.at(column);
      }
      write(only(column < to_float(span.right), depth), span.record, row + x);
    }
  }

  [[nodiscard]] SCANLIGHT_INLINE bool met_a_tie() const { return any(closest_margin_ == 0.0f); }
  [[nodiscard]] SCANLIGHT_INLINE bool lost_everywhere() const { return all(best_margin_ < 0.0f); }

 private:
  static SCANLIGHT_INLINE Floats only(Bools covered, Floats depth) {
    return select(covered, depth, Floats(no_depth));
  }

  SCANLIGHT_INLINE void write(Floats depth, int record, int offset) {
    const Floats old_depth = load<Floats>(&tile_.depth[offset]);
    if constexpr (fill != Fill::depths_only) {
      const Bools won = fill == Fill::settling_ties
                            ? tile_.passes_depth_test(depth > no_depth, depth, record, offset)
                            : depth > old_depth;
      store_where(won, Ints(record), &tile_.record[offset]);

      // Wins and ties are noted as margins of depth, since AVX-512 is slow to combine masks. Where
      // neither has a depth the margin is NaN, which max and min pass over.
      const Floats margin = depth - old_depth;
      best_margin_ = max(margin, best_margin_);
      closest_margin_ = min(abs(margin), closest_margin_);
    }
    store(max(depth, old_depth), &tile_.depth[offset]);
  }

  Tile& tile_;
  Floats best_margin_ = -1.0f;
  Floats closest_margin_ = 1.0f;
};

/// Returns whether it went span by span, which leaves the spans uncut.
template <Fill fill>
SCANLIGHT_INLINE bool fill_spans(DepthFill<fill>& filler, SpanList& spans) {
  const bool long_spans = spans.fragments() > spans.size() * 2 * lane_count;
  if (long_spans) {
    filler.span_by_span(spans);
  } else {
    spans.cut_into_segments();
    filler.segment_by_segment(spans);
  }
  return long_spans;
}

/// Returns false only if no sample was won.
SCANLIGHT_INLINE bool fill_opaque(Tile& tile, SpanList& spans) {
  DepthFill<Fill::noting_ties> filler{tile};
  const bool uncut = fill_spans(filler, spans);
  if (filler.met_a_tie()) [[unlikely]] {
    if (uncut) spans.cut_into_segments();
    DepthFill<Fill::settling_ties>{tile}.segment_by_segment(spans);
  }
  return !filler.lost_everywhere();
}

SCANLIGHT_INLINE void fill_depths_only(Tile& tile, SpanList& spans) {
  DepthFill<Fill::depths_only> filler{tile};
  fill_spans(filler, spans);
}

SCANLIGHT_END_TARGET
