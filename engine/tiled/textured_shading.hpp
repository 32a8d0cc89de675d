#pragma once

// Shades the blocks of draws that have maps. Most of the cost of a texel is waiting for memory, so
// blocks wait in a strip for each draw, and a full strip goes through three short loops:
//
//   1. locate every block's texels, and ask the memory for them
//   2. fetch and blend them, by when they have arrived
//   3. shade

#include <optional>

#include "tiled/block_painter.hpp"
#include "tiled/map_groups.hpp"

SCANLIGHT_BEGIN_TARGET

#ifndef PF1
#define PF1 2
#define PF2 4
#endif
class TexturedShading {
 public:
  /// The block's lowest record is of `draw`. `lanes` matters only with many records.
  template <class Lanes>
  SCANLIGHT_INLINE void add(Tile& tile, const Draw& draw, const Block& block,
                            std::uint64_t lanes = 0) {
    Strip& strip = strips_[draw.index % strips_.size()];
    if (strip.size == strip_length || (strip.size > 0 && strip.draw != &draw))
      shade_strip<Lanes>(tile, strip);
    strip.draw = &draw;
    strip.blocks[strip.size++] = {block, static_cast<std::uint32_t>(lanes)};
  }

  /// Shades all that is waiting, which must have been added with the same `Lanes`.
  template <class Lanes>
  void flush(Tile& tile) {
    for (Strip& strip : strips_) {
      if (strip.size > 0) shade_strip<Lanes>(tile, strip);
    }
  }

  /// For a draw without maps, which reads none of them.
  [[nodiscard]] const Texels<BlockFloats>& no_texels() const { return texels_[0]; }

  /// Needed after an exception.
  void clear() {
    for (Strip& strip : strips_) strip.size = 0;
  }

 private:
  static constexpr int strip_length = 256 / block_size;

  struct StripBlock {
    Block block;
    std::uint32_t lanes;
  };

  struct Strip {
    const Draw* draw = nullptr;
    int size = 0;
    std::array<StripBlock, strip_length> blocks;
  };

  /// A block's depths, lanes and records, as they are read back from the tile.
  template <class Lanes>
  struct OpenBlock {
    BlockFloats depths;
    BlockBools lanes;
    LaneArray<int, block_size> numbers;
    Lanes records;

    SCANLIGHT_INLINE OpenBlock(const Tile& tile, const StripBlock& entry)
        : depths{entry.block.depths(tile)}, lanes{depths > no_depth} {
      const Block& block = entry.block;
      if constexpr (std::is_same_v<Lanes, ManyRecords>) {
        lanes = block_lanes_from_bits(entry.lanes);
        store(select(lanes, block.records(tile), BlockInts(block.lowest_record)), numbers.data());
        records = {numbers.data()};
      } else {
        records = Lanes::of(tile, block);
      }
    }

    /// With many records, the origin is read from beside two varyings that are wanted anyway.
    [[nodiscard]] SCANLIGHT_INLINE RecordPlanes<Lanes> planes(const Tile& tile, const Draw& draw,
                                                              std::optional<int> even_triple) const {
      RecordPlanes<Lanes> result{records, tile.records.table(), draw, 0.0f, 0.0f};
      const bool beside = std::is_same_v<Lanes, ManyRecords> && even_triple;
      result.origin_x = beside ? result.triple(*even_triple).d : result.part(0).a;
      result.origin_y = beside ? result.triple(*even_triple + 1).d : result.part(0).b;
      return result;
    }
  };

  template <class Lanes>
  SCANLIGHT_NOINLINE void shade_strip(Tile& tile, Strip& strip) {
    const Draw& draw = *strip.draw;
    const std::span<const StripBlock> blocks{strip.blocks.data(), static_cast<std::size_t>(strip.size)};
    strip.size = 0;
    for (MapSet waiting = draw.mapped; !waiting.empty();) {
      const MapGroup group = take_group(*draw.maps, waiting, tile.frame->pairing);
      locate_texels<Lanes>(tile, draw, group, blocks);
      for (const MapFetch& fetch : group.all_fetches())
        fetch_texels(*draw.maps, fetch, blocks.size());
    }

    using Gouraud = TexturedKind<Mode::gouraud, Map::diffuse>;
    using Phong = TexturedKind<Mode::phong, Map::diffuse>;
    using NormalMapped = TexturedKind<Mode::phong, Map::diffuse, Map::normal>;
    if (Gouraud::fits(draw)) return shade_blocks<Gouraud, Lanes>(tile, draw, blocks);
    if (Phong::fits(draw)) return shade_blocks<Phong, Lanes>(tile, draw, blocks);
    if (NormalMapped::fits(draw)) return shade_blocks<NormalMapped, Lanes>(tile, draw, blocks);
    shade_blocks<AnyKind, Lanes>(tile, draw, blocks);
  }

  template <class Lanes>
  SCANLIGHT_NOINLINE void locate_texels(const Tile& tile, const Draw& draw, const MapGroup& group,
                                        std::span<const StripBlock> blocks) {
    const View& view = tile.frame->view;
    const BlockPainter painter{tile};
    const BoundMap map = *group.leader;
    const int uv_slot = draw.varyings.slot(Varying::uv, map.uv);
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      const OpenBlock<Lanes> open{tile, blocks[i]};
      const RecordPlanes<Lanes> planes = open.planes(tile, draw, uv_slot);
      Place<BlockFloats> place = place_of(view, draw, planes, painter.fragment(blocks[i].block, open.depths, open.lanes));
      // Another draw's lanes would otherwise ask for texels all over the image.
      if (std::is_same_v<Lanes, ManyRecords>)
        place.w = place.correction = select(open.lanes, place.w, BlockFloats(0.0f));
      locate(*map.image, map.sampler, texture_point(view, planes, place, map.uv), lookups_[i]);
      for (const MapFetch& fetch : group.all_fetches()) prefetch_texels(*draw.maps, fetch, lookups_[i]);
    }
  }

  /// Neighbouring lanes mostly share cache lines, so a few of them stand for all.
  static SCANLIGHT_INLINE void prefetch_texels(const Maps& maps, const MapFetch& fetch,
                                               const Lookup<BlockInts>& lookup) {
    const MipChain& image = *maps[fetch.first].image;
    if (fetch.interleaved != nullptr) return prefetch_levels<2>(fetch.interleaved, image.row_stride, lookup);
    prefetch_levels<1>(image.texels.data(), image.row_stride, lookup);
  }

  template <std::ptrdiff_t Scale>
  static SCANLIGHT_INLINE void prefetch_levels(const int* texels, int row_stride, const Lookup<BlockInts>& lookup) {
    prefetch_footprint<Scale, PF1>(texels, row_stride, lookup.finer);
    if (lookup.taps == Taps::two_levels) prefetch_footprint<Scale, PF2>(texels, row_stride, lookup.coarser);
  }

  template <std::ptrdiff_t Scale, int Step>
  static SCANLIGHT_INLINE void prefetch_footprint(const int* texels, int row_stride,
                                                  const Footprint<BlockInts>& footprint) {
    const int* index = read_afresh(footprint.top_left.data(), texels);
    const int* below = texels + Scale * row_stride;
    for (int lane = 0; lane < lane_count; lane += Step) {
      hwy::Prefetch(texels + Scale * index[lane]);
      hwy::Prefetch(below + Scale * index[block_size - 1 - lane]);
    }
  }

  SCANLIGHT_NOINLINE void fetch_texels(const Maps& maps, MapFetch fetch, std::size_t count) {
    const MipChain& image = *maps[fetch.first].image;
    if (fetch.interleaved == nullptr) {
      const OneImage source{image.texels.data(), image.row_stride};
      for (std::size_t i = 0; i < count; ++i) texels_[i][fetch.first] = fetch_texel(source, lookups_[i]);
      return;
    }
    const TwoImages source{fetch.interleaved, image.row_stride};
    for (std::size_t i = 0; i < count; ++i) {
      const auto [first, second] = fetch_filtered(source, lookups_[i]);
      texels_[i][fetch.first] = first;
      texels_[i][fetch.second] = second;
    }
  }

  template <class Kind, class Lanes>
  SCANLIGHT_NOINLINE void shade_blocks(Tile& tile, const Draw& own_draw, std::span<const StripBlock> blocks) {
    const Draw& draw = Kind::stand_in(own_draw);
    const Surface<BlockFloats> material = material_of<BlockFloats>(own_draw);
    const std::optional<int> after_uv = Kind::known ? std::optional{2} : std::nullopt;
    BlockPainter painter{tile};
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      const Block& block = blocks[i].block;
      const OpenBlock<Lanes> open{tile, blocks[i]};
      texels_[i].maps = own_draw.maps;
      painter.paint<RecordPlanes<Lanes>>(block, painter.fragment(block, open.depths, open.lanes), draw, material,
                    {open.planes(tile, draw, after_uv), texels_[i]});
    }
    tile.stats.lighting_calls += painter.lighting_calls;
  }

  std::array<Strip, 31> strips_;  // a prime, as every other draw may be an object's lines
  std::array<Lookup<BlockInts>, strip_length> lookups_;
  std::array<Texels<BlockFloats>, strip_length> texels_;
};

SCANLIGHT_END_TARGET
