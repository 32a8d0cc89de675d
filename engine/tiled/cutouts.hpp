#pragma once

// Spans of a cut-out surface. Their fragments need a texel before they may write their depth, and
// leaves and chains make short spans, so the fragments are packed into full vectors first.

#include "tiled/record_reader.hpp"
#include "tiled/segments.hpp"

SCANLIGHT_BEGIN_TARGET

class CutoutFiller {
 public:
  /// Returns whether any sample was won.
  SCANLIGHT_NOINLINE bool fill(Tile& tile, RecordReader& reader, const SpanList& spans) {
    won_any_ = false;
    size_ = 0;
    for (int first = 0; first < spans.size(); first += lane_count) {
      Segments segments;
      segments.unpack(spans, first);
      HWY_UNROLL(1)
      for (int i = 0; i < segments.count; ++i) {
        const Floats depth = segments.depths(i);
        const Bools may_win =
            segments.covered(i) && depth >= load<Floats>(&tile.depth[segments.offset[i]]);

        store_chosen(may_win, lane_numbers() + segments.offset[i], &offsets_[size_]);
        store_chosen(may_win, depth, &depths_[size_]);
        store(Ints(segments.record[i]), &records_[size_]);
        size_ += count_true(may_win);
      }
      if (size_ >= batch) flush(tile, reader);
    }
    flush(tile, reader);
    return won_any_;
  }

 private:
  static constexpr int batch = 256;
  static constexpr int capacity = batch + lane_count * lane_count + block_size;

  struct AlphaTest {
    const View& view;
    Fragment<BlockFloats> fragment;
    BlockBools solid;

    template <class Planes>
    SCANLIGHT_INLINE void operator()(const Draw& draw, const Surface<BlockFloats>& surface,
                                     const Planes& planes, BlockBools lanes) {
      const Place<BlockFloats> place = place_of(view, draw, planes, fragment);
      solid = solid || (lanes && passes_alpha_test(view, draw, surface, planes, place));
    }
  };

  void flush(Tile& tile, RecordReader& reader) {
    for (int first = 0; first < size_; first += block_size) {
      // A float holds any offset exactly, and the half keeps rounding from reaching another row.
      const BlockFloats offset = to_float(load<BlockInts>(&offsets_[first]));
      const BlockFloats row = floor((offset + 0.5f) * (1.0f / tile_stride));
      const Fragment<BlockFloats> fragment{
          mul_add(row, float{-tile_stride}, offset) + to_float(tile.rect.left),
          row + to_float(tile.rect.top), load<BlockFloats>(&depths_[first]),
          lane_numbers<BlockInts>() < size_ - first};
      AlphaTest test{tile.frame->view, fragment, no_lanes<BlockInts>()};
      reader.shade<AnyKind>(tile, load<BlockInts>(&records_[first]), fragment.wanted, test);
      for (std::uint64_t left = lane_bits(test.solid); left != 0;)
        write(tile, first + take_lane(left));
    }
    size_ = 0;
  }

  SCANLIGHT_INLINE void write(Tile& tile, int index) {
    const int offset = offsets_[index];
    // A shadow map's opaque samples have no records, and it makes no difference to it who wins a
    // tie.
    const bool passes =
        tile.frame->view.depth_only
            ? depths_[index] > tile.depth[offset]
            : tile.passes_depth_test<float>(true, depths_[index], records_[index], offset);
    if (!passes) return;
    tile.depth[offset] = depths_[index];
    tile.record[offset] = records_[index];
    won_any_ = true;
  }

  LaneArray<int, capacity> offsets_;
  LaneArray<float, capacity> depths_;
  LaneArray<int, capacity> records_;
  int size_ = 0;
  bool won_any_ = false;
};

SCANLIGHT_END_TARGET
