#pragma once

// Spans of a cut-out surface. Their fragments need a texel before they may write their depth, and
// leaves and chains make short spans, so the fragments are packed into full vectors first.

#include "tiled/record_reader.hpp"
#include "tiled/span_list.hpp"

SCANLIGHT_BEGIN_TARGET

class CutoutFiller {
 public:
  /// Returns whether any sample was won.
  SCANLIGHT_NOINLINE bool fill(Tile& tile, RecordReader& reader, const SpanList& spans) {
    reader.forget();
    won_any_ = false;
    size_ = 0;
    for (int i = 0; i < spans.size(); ++i) {
      const TileSpan span = spans[i];
      for (int x = round_down(span.left, lane_count); x < span.right; x += lane_count) {
        const Floats depth = span.depths<Floats>(x);
        const Bools may_win =
            span.covers<Floats>(x) && depth >= load<Floats>(&tile.depth[span.y * tile_stride + x]);
        store_chosen(may_win, lane_numbers() + (span.y << 16 | x), &places_[size_]);
        store_chosen(may_win, depth, &depths_[size_]);
        store(Ints(span.record), &records_[size_]);
        size_ += count_true(may_win);
      }
      if (size_ >= batch) flush(tile, reader);
    }
    flush(tile, reader);
    return won_any_;
  }

 private:
  static constexpr int batch = 256;
  static constexpr int capacity = batch + max_tile_width + block_size;

  void flush(Tile& tile, RecordReader& reader) {
    for (int first = 0; first < size_; first += block_size) {
      const BlockInts place = load<BlockInts>(&places_[first]);
      const Fragment<BlockFloats> fragment{to_float((place & 0xFFFF) + tile.rect.left),
                                           to_float((place >> 16) + tile.rect.top),
                                           load<BlockFloats>(&depths_[first])};
      const auto [draw, lanes] = reader.read(tile, load<BlockInts>(&records_[first]),
                                             lane_numbers<BlockInts>() < size_ - first);
      const BlockBools solid =
          lanes && is_solid(tile.frame->view, draw, reader.surface, reader.planes, fragment);
      for (std::uint64_t left = lane_bits(solid); left != 0;) write(tile, first + take_lane(left));
    }
    size_ = 0;
  }

  SCANLIGHT_INLINE void write(Tile& tile, int index) {
    const int offset = (places_[index] >> 16) * tile_stride + (places_[index] & 0xFFFF);
    if (!tile.wins<float>(true, depths_[index], records_[index], offset)) return;
    tile.depth[offset] = depths_[index];
    tile.record[offset] = records_[index];
    won_any_ = true;
  }

  LaneArray<int, capacity> places_;
  LaneArray<float, capacity> depths_;
  LaneArray<int, capacity> records_;
  int size_ = 0;
  bool won_any_ = false;
};

SCANLIGHT_END_TARGET
