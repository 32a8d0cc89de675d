#pragma once

// Shades each visible sample of a tile, once, a block at a time.
//
// Blocks are first sorted into lists by how many triangles they hold, without a branch. Deciding
// block by block while shading would mispredict at every edge, and late, after a chain of loads.

#include "tiled/record_reader.hpp"

SCANLIGHT_BEGIN_TARGET

class VisibleShading {
 public:
  /// Writes whole blocks of the tile's pixels.
  void shade(Tile& tile, RecordReader& reader) {
    if (tile.frame->view.sky && !tile.frame->view.keeps_frame) paint_sky(tile);
    sort_blocks(tile);
    pick_out_pairs(tile);
    if (tile.kind == kind_of(PlainKind<Paint::flat>::constant)) {
      shade_lists<PlainKind<Paint::flat>>(tile, reader);
    } else if (tile.kind == kind_of(PlainKind<Paint::gouraud>::constant)) {
      shade_lists<PlainKind<Paint::gouraud>>(tile, reader);
    } else if (tile.kind == kind_of(PlainKind<Paint::phong>::constant)) {
      shade_lists<PlainKind<Paint::phong>>(tile, reader);
    } else {
      shade_lists<AnyKind>(tile, reader);
    }
  }

 private:
  struct Block {
    int place;  // y * 2^16 + x
    int first_record, second_record;

    [[nodiscard]] int x() const { return place & 0xFFFF; }
    [[nodiscard]] int y() const { return place >> 16; }
    [[nodiscard]] int offset() const { return y() * tile_stride + x(); }
  };

  struct List {
    std::array<Block, max_tile_width * max_tile_height / block_size + 1> blocks;
    std::size_t size;
  };

  static SCANLIGHT_INLINE BlockBools covered_at(const Tile& tile, int offset) {
    return load<BlockFloats>(&tile.depth[offset], tile_stride) > no_depth;
  }
  static SCANLIGHT_INLINE BlockInts records_at(const Tile& tile, int offset) {
    return load<BlockInts>(&tile.record[offset], tile_stride);
  }

  /// The record in the first of some lanes. Anything, if there are none.
  static SCANLIGHT_INLINE int first_record(const Tile& tile, int offset, BlockBools lanes) {
    const int lane = std::countr_zero(lane_bits(lanes)) & (block_size - 1);
    return tile.record[offset + lane / lane_count * tile_stride + lane % lane_count];
  }

  /// Where in the frame the lanes of the tile's first block are.
  static SCANLIGHT_INLINE BlockInts columns_of(const Tile& tile) {
    return (lane_numbers<BlockInts>() & (lane_count - 1)) + tile.rect.left;
  }
  static SCANLIGHT_INLINE BlockInts rows_of(const Tile& tile) {
    return (lane_numbers<BlockInts>() >> std::countr_zero(unsigned{lane_count})) + tile.rect.top;
  }

  static SCANLIGHT_NOINLINE void paint_sky(const Tile& tile) {
    for (int y = 0; y < tile.rect.height(); y += block_rows) {
      for (int x = 0; x < tile.rect.width(); x += lane_count) {
        if (all(covered_at(tile, y * tile_stride + x))) continue;
        store(background_pixel(tile.frame->view, to_float(columns_of(tile) + x),
                               to_float(rows_of(tile) + y)),
              tile.pixels.at(x, y), tile.pixels.stride);
      }
    }
  }

  /// Also lays down a plain background.
  SCANLIGHT_NOINLINE void sort_blocks(const Tile& tile) {
    const BlockInts background = static_cast<int>(tile.frame->view.background);
    const TilePixels pixels = tile.pixels;
    const Rect drawn = tile.drawn;
    const int cleared_width =
        tile.frame->view.keeps_frame || tile.frame->view.sky ? 0 : tile.rect.width();
    const int height = tile.rect.height();
    std::size_t ones = 0, others = 0;
    for (int y = 0; y < height; y += block_rows) {
      for (int x = 0; x < cleared_width; x += lane_count)
        store(background, pixels.at(x, y), pixels.stride);
      if (y + block_rows <= drawn.top || y >= drawn.bottom) continue;

      for (int x = round_down(drawn.left, lane_count); x < drawn.right; x += lane_count) {
        const int offset = y * tile_stride + x;
        const BlockBools covered = covered_at(tile, offset);
        const Block block{y << 16 | x, first_record(tile, offset, covered), 0};
        const bool mixed = any(covered && records_at(tile, offset) != block.first_record);
        inside_one_.blocks[ones] = block;
        across_many_.blocks[others] = block;
        ones += std::size_t{any(covered)} - std::size_t{mixed};
        others += std::size_t{mixed};
      }
    }
    inside_one_.size = ones;
    across_many_.size = others;
  }

  SCANLIGHT_NOINLINE void pick_out_pairs(const Tile& tile) {
    std::size_t pairs = 0, others = 0;
    for (std::size_t i = 0; i < across_many_.size; ++i) {
      const Block old = across_many_.blocks[i];
      const BlockInts records = records_at(tile, old.offset());
      const BlockBools rest = covered_at(tile, old.offset()) && records != old.first_record;
      const Block block{old.place, old.first_record, first_record(tile, old.offset(), rest)};
      const std::size_t is_pair = std::size_t{!any(rest && records != block.second_record)} &
                                  std::size_t{tile.records.tag(block.first_record) ==
                                              tile.records.tag(block.second_record)};
      across_two_.blocks[pairs] = block;
      across_many_.blocks[others] = block;
      pairs += is_pair;
      others += 1 - is_pair;
    }
    across_two_.size = pairs;
    across_many_.size = others;
  }

  struct Painter {
    const View& view;
    Fragment<BlockFloats> fragment;
    int* pixels;
    std::ptrdiff_t stride;
    int lighting_calls;

    template <class Planes>
    SCANLIGHT_INLINE void operator()(const Draw& draw, const Surface<BlockFloats>& surface,
                                     const Planes& planes, BlockBools lanes) {
      store_where(lanes,
                  opaque_pixel(view, draw, fragment.x, fragment.y,
                               shade_fragment(view, draw, surface, planes, fragment, lanes)),
                  pixels, stride);
      if (draw.paint == Paint::phong) lighting_calls += count_true(lanes);
    }
  };

  template <class Kind>
  void shade_lists(Tile& tile, RecordReader& reader) const {
    shade_list<Kind, OneRecord>(tile, reader, inside_one_);
    shade_list<Kind, TwoRecords>(tile, reader, across_two_);
    shade_list<Kind, ManyRecords>(tile, reader, across_many_);
  }

  template <class Kind, class Lanes>
  static SCANLIGHT_NOINLINE void shade_list(Tile& tile, RecordReader& reader, const List& list) {
    const BlockInts left = columns_of(tile), top = rows_of(tile);
    const TilePixels pixels = tile.pixels;
    Painter painter{*tile.pixel_view, {}, nullptr, pixels.stride, 0};
    for (const Block& block : std::span{list.blocks.data(), list.size}) {
      const int first = block.first_record;
      painter.fragment = {to_float(left + block.x()), to_float(top + block.y()),
                          load<BlockFloats>(&tile.depth[block.offset()], tile_stride)};
      painter.pixels = pixels.at(block.x(), block.y());
      const BlockBools covered = painter.fragment.depth > no_depth;
      if constexpr (std::is_same_v<Lanes, OneRecord>) {
        reader.shade_few<Kind>(tile, first, OneRecord{first}, covered, painter);
      } else if constexpr (std::is_same_v<Lanes, TwoRecords>) {
        reader.shade_few<Kind>(
            tile, first,
            TwoRecords{{first}, {block.second_record}, records_at(tile, block.offset()) == first},
            covered, painter);
      } else {
        reader.shade_many<Kind>(tile, first, records_at(tile, block.offset()), covered, painter);
      }
    }
    tile.stats.lighting_calls += painter.lighting_calls;
  }

  List inside_one_, across_two_, across_many_;
};

SCANLIGHT_END_TARGET
