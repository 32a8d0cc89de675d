#pragma once

// A segment is the part of a span that falls in one vector of the tile.

#include "tiled/span_list.hpp"

SCANLIGHT_BEGIN_TARGET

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
