#pragma once

// A tile's blocks of samples, sorted by how many triangles show in them. Deciding that block by
// block while shading would mispredict at every edge, and late, after a chain of loads.

#include <limits>

#include "tiled/block_shapes.hpp"
#include "tiled/tile.hpp"

SCANLIGHT_BEGIN_TARGET

struct Block {
  int place;  ///< y * 2^16 + x
  int lowest_record, highest_record;

  [[nodiscard]] int x() const { return place & 0xFFFF; }
  [[nodiscard]] int y() const { return place >> 16; }
  [[nodiscard]] int offset() const { return y() * tile_stride + x(); }

  template <class Shape>
  [[nodiscard]] SCANLIGHT_INLINE BlockFloats depths(const Tile& tile) const {
    return Shape::template read<BlockFloats>(&tile.depth[offset()], tile_stride);
  }
  template <class Shape>
  [[nodiscard]] SCANLIGHT_INLINE BlockInts records(const Tile& tile) const {
    return Shape::template read<BlockInts>(&tile.record[offset()], tile_stride);
  }
};

struct BlockList {
  static constexpr int capacity = max_tile_width * max_tile_height / block_size + lane_count;

  LaneArray<int, capacity> places, lowest_records, highest_records;
  int size;

  [[nodiscard]] Block operator[](int i) const {
    return {places[i], lowest_records[i], highest_records[i]};
  }

  /// Takes the chosen lanes, without a branch.
  template <class Int>
  SCANLIGHT_INLINE void add(BoolOf<Int> chosen, Int place, Int lowest_record, Int highest_record) {
    store_chosen(chosen, place, &places[size]);
    store_chosen(chosen, lowest_record, &lowest_records[size]);
    store_chosen(chosen, highest_record, &highest_records[size]);
    size += count_true(chosen);
  }
};

class BlockLists {
 public:
  BlockList inside_one, across_two, across_many;

  template <class Shape>
  SCANLIGHT_NOINLINE void sort(const Tile& tile) {
    constexpr int step = lane_count * Shape::width;  // a block for each lane
    const Rect drawn = tile.drawn;
    inside_one.size = across_two.size = across_many.size = mixed_.size = 0;
    for (int y = round_down(drawn.top, Shape::height); y < drawn.bottom; y += Shape::height) {
      for (int x = round_down(drawn.left, step); x < drawn.right; x += step) {
        const auto [low, high] =
            record_range<Shape::width, Shape::height>(tile, y * tile_stride + x);
        const Ints place = lane_numbers() * Shape::width + (y << 16 | x);
        inside_one.add(low == high, place, low, high);
        mixed_.add(low < high, place, low, high);
      }
    }
    pick_out_pairs<Shape>(tile);
  }

 private:
  /// Where nothing is drawn, `low` is above `high`.
  struct RecordRange {
    Ints low, high;
  };

  /// The records under `Vectors` vectors side by side. Each doubling merges neighbouring lanes, so
  /// a lane ends up with those of `Vectors` columns.
  template <int Vectors, int Rows>
  static SCANLIGHT_INLINE RecordRange record_range(const Tile& tile, int offset) {
    if constexpr (Vectors == 1) {
      RecordRange range{std::numeric_limits<int>::max(), -1};
      for (int row = 0; row < Rows; ++row, offset += tile_stride) {
        const Bools covered = load<Floats>(&tile.depth[offset]) > no_depth;
        const Ints records = load<Ints>(&tile.record[offset]);
        range = {select(covered, min(range.low, records), range.low),
                 select(covered, max(range.high, records), range.high)};
      }
      return range;
    } else {
      const RecordRange a = record_range<Vectors / 2, Rows>(tile, offset);
      const RecordRange b =
          record_range<Vectors / 2, Rows>(tile, offset + Vectors / 2 * lane_count);
      return {min(even_lanes(a.low, b.low), odd_lanes(a.low, b.low)),
              max(even_lanes(a.high, b.high), odd_lanes(a.high, b.high))};
    }
  }

  /// A pair has no record between its lowest and its highest, and those are of one draw.
  template <class Shape>
  SCANLIGHT_INLINE void pick_out_pairs(const Tile& tile) {
    for (int first = 0; first < mixed_.size; first += lane_count) {
      const int count = min(mixed_.size - first, lane_count);
      int pair_bits = 0;
      for (int i = 0; i < count; ++i) {
        const Block block = mixed_[first + i];
        const BlockInts records = block.records<Shape>(tile);
        const BlockInts between =
            min(records - block.lowest_record, block.highest_record - records);
        const bool third =
            any(select(block.depths<Shape>(tile) > no_depth, between, BlockInts(0)) > 0);
        const bool one_draw =
            tile.records.tag(block.lowest_record) == tile.records.tag(block.highest_record);
        pair_bits |= (int{!third} & int{one_draw}) << i;
      }
      const Bools is_pair = lanes_from_bits(pair_bits);
      const Ints place = load<Ints>(&mixed_.places[first]);
      const Ints low = load<Ints>(&mixed_.lowest_records[first]);
      const Ints high = load<Ints>(&mixed_.highest_records[first]);
      across_two.add(is_pair, place, low, high);
      across_many.add(!is_pair && lane_numbers() < count, place, low, high);
    }
  }

  BlockList mixed_;
};

SCANLIGHT_END_TARGET
