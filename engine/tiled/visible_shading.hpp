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
    sort_blocks(tile);
    shade_list<OneRecord>(tile, reader, {inside_one_.data(), inside_one_count_});
    shade_list<ManyRecords>(tile, reader, {across_many_.data(), across_many_count_});
  }

 private:
  struct Block {
    int place;  // y * 2^16 + x
    int first_record;
  };

  /// Also lays down the background.
  SCANLIGHT_NOINLINE void sort_blocks(const Tile& tile) {
    const BlockInts background = static_cast<int>(tile.frame->view.background);
    const TilePixels pixels = tile.pixels;
    const Rect drawn = tile.drawn;
    const int width = tile.rect.width(), height = tile.rect.height();
    std::size_t inside_one = 0, across_many = 0;
    for (int y = 0; y < height; y += block_rows) {
      for (int x = 0; x < width; x += lane_count) store(background, pixels.at(x, y), pixels.stride);
      if (y + block_rows <= drawn.top || y >= drawn.bottom) continue;

      for (int x = round_down(drawn.left, lane_count); x < drawn.right; x += lane_count) {
        const int offset = y * tile_stride + x;
        const BlockBools covered = load<BlockFloats>(&tile.depth[offset], tile_stride) > no_depth;
        const std::uint64_t covered_bits = lane_bits(covered);
        const unsigned lane = std::countr_zero(covered_bits) % unsigned{block_size};
        const int first = tile.record[offset + lane / lane_count * tile_stride + lane % lane_count];
        const bool mixed =
            any(covered && load<BlockInts>(&tile.record[offset], tile_stride) != first);
        const Block block{y << 16 | x, first};
        inside_one_[inside_one] = block;
        across_many_[across_many] = block;
        inside_one += std::size_t{covered_bits != 0} - std::size_t{mixed};
        across_many += std::size_t{mixed};
      }
    }
    inside_one_count_ = inside_one;
    across_many_count_ = across_many;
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
      store_where(lanes, opaque_pixel(view, draw, surface, planes, fragment), pixels, stride);
      if (draw.paint == Paint::phong) lighting_calls += count_true(lanes);
    }
  };

  template <class Lanes>
  static SCANLIGHT_NOINLINE void shade_list(Tile& tile, RecordReader& reader,
                                            std::span<const Block> blocks) {
    const BlockInts lane = lane_numbers<BlockInts>();
    const BlockInts left = (lane & (lane_count - 1)) + tile.rect.left;
    const BlockInts top = (lane >> std::countr_zero(unsigned{lane_count})) + tile.rect.top;
    const TilePixels pixels = tile.pixels;
    Painter painter{tile.frame->view, {}, nullptr, pixels.stride, 0};
    for (const Block& block : blocks) {
      const int x = block.place & 0xFFFF, y = block.place >> 16;
      const int offset = y * tile_stride + x;
      painter.fragment = {to_float(left + x), to_float(top + y),
                          load<BlockFloats>(&tile.depth[offset], tile_stride)};
      painter.pixels = pixels.at(x, y);
      const BlockBools covered = painter.fragment.depth > no_depth;
      if constexpr (std::is_same_v<Lanes, OneRecord>) {
        reader.shade_one(tile, block.first_record, covered, painter);
      } else {
        reader.shade_many(tile, block.first_record,
                          load<BlockInts>(&tile.record[offset], tile_stride), covered, painter);
      }
    }
    tile.stats.lighting_calls += painter.lighting_calls;
  }

  using List = std::array<Block, max_tile_width * max_tile_height / block_size + 1>;
  List inside_one_, across_many_;
  std::size_t inside_one_count_ = 0, across_many_count_ = 0;
};

SCANLIGHT_END_TARGET
