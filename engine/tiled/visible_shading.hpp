#pragma once

// Shades each visible sample of a tile, once, a block at a time.

#include "tiled/record_reader.hpp"

SCANLIGHT_BEGIN_TARGET

class VisibleShading {
 public:
  /// Writes whole blocks of the tile's pixels.
  void shade(Tile& tile, RecordReader& reader) {
    if (!tile.frame->view.keeps_frame) tile.frame->view.sky ? paint_sky(tile) : paint_plain(tile);
    lists_.sort(tile);
    if (tile.kind.is<PlainKind<Paint::flat>>()) {
      shade_lists<PlainKind<Paint::flat>>(tile, reader);
    } else if (tile.kind.is<PlainKind<Paint::gouraud>>()) {
      shade_lists<PlainKind<Paint::gouraud>>(tile, reader);
    } else if (tile.kind.is<PlainKind<Paint::phong>>()) {
      shade_lists<PlainKind<Paint::phong>>(tile, reader);
    } else {
      shade_lists<AnyKind>(tile, reader);
    }
  }

 private:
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
        if (all(load<BlockFloats>(&tile.depth[y * tile_stride + x], tile_stride) > no_depth))
          continue;
        store(background_pixel(tile.frame->view, to_float(columns_of(tile) + x),
                               to_float(rows_of(tile) + y)),
              tile.pixels.at(x, y), tile.pixels.stride);
      }
    }
  }

  static SCANLIGHT_NOINLINE void paint_plain(const Tile& tile) {
    const Ints background = static_cast<int>(tile.frame->view.background);
    const TilePixels pixels = tile.pixels;
    const int width = tile.rect.width(), height = tile.rect.height();
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; x += lane_count) store(background, pixels.at(x, y));
    }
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
    shade_list<Kind, OneRecord>(tile, reader, lists_.inside_one);
    shade_list<Kind, TwoRecords>(tile, reader, lists_.across_two);
    shade_list<Kind, ManyRecords>(tile, reader, lists_.across_many);
  }

  template <class Kind, class Lanes>
  static SCANLIGHT_NOINLINE void shade_list(Tile& tile, RecordReader& reader,
                                            const BlockList& list) {
    const BlockInts left = columns_of(tile), top = rows_of(tile);
    const TilePixels pixels = tile.pixels;
    Painter painter{*tile.pixel_view, {}, nullptr, pixels.stride, 0};
    for (int i = 0, count = list.size; i < count; ++i) {
      const Block block = list[i];
      const int first = block.lowest_record;
      painter.fragment = {to_float(left + block.x()), to_float(top + block.y()),
                          block.depths(tile)};
      painter.pixels = pixels.at(block.x(), block.y());
      const BlockBools covered = painter.fragment.depth > no_depth;
      if constexpr (std::is_same_v<Lanes, OneRecord>) {
        reader.shade_few<Kind>(tile, first, OneRecord{first}, covered, painter);
      } else if constexpr (std::is_same_v<Lanes, TwoRecords>) {
        reader.shade_few<Kind>(
            tile, first, TwoRecords{{first}, {block.highest_record}, block.records(tile) == first},
            covered, painter);
      } else {
        reader.shade_many<Kind>(tile, first, block.records(tile), covered, painter);
      }
    }
    tile.stats.lighting_calls += painter.lighting_calls;
  }

  BlockLists lists_;
};

SCANLIGHT_END_TARGET
