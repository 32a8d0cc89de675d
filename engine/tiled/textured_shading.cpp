#include "tiled/textured_shading.hpp"

#include <optional>

#include "tiled/map_groups.hpp"

SCANLIGHT_BEGIN_TARGET
namespace {

using Blocks = std::span<const StripBlock>;

/// A block's depths, lanes and records, as they are read back from the tile.
template <class Lanes>
struct OpenBlock {
  BlockFloats depths;
  BlockBools lanes;
  Lanes records;

  /// `numbers` is memory for ManyRecords to point to.
  SCANLIGHT_INLINE OpenBlock(const Tile& tile, const StripBlock& entry, int* numbers)
      : depths{entry.block.depths<SquareBlocks>(tile)}, lanes{depths > no_depth} {
    const Block& block = entry.block;
    if constexpr (std::is_base_of_v<ManyRecords, Lanes>) {
      lanes = block_lanes_from_bits(entry.lanes);
      store(select(lanes, block.records<SquareBlocks>(tile), BlockInts(block.lowest_record)),
            numbers);
      records.numbers = numbers;
    } else {
      records = Lanes::template of<SquareBlocks>(tile, block);
    }
  }

  /// With many records, the origin is read from beside two varyings that are wanted anyway.
  [[nodiscard]] SCANLIGHT_INLINE RecordPlanes<Lanes> planes(const Tile& tile, const Draw& draw,
                                                            std::optional<int> even_triple) const {
    RecordPlanes<Lanes> result{records, tile.records.table(), draw, 0.0f, 0.0f};
    const bool beside = std::is_base_of_v<ManyRecords, Lanes> && even_triple;
    result.origin_x = beside ? result.triple(*even_triple).d : result.part(0).a;
    result.origin_y = beside ? result.triple(*even_triple + 1).d : result.part(0).b;
    return result;
  }
};

/// Neighbouring lanes mostly share cache lines, so one lane in each column stands for all. They are
/// chosen to fall in every row too.
template <std::ptrdiff_t Scale>
SCANLIGHT_INLINE void prefetch_footprint(const int* texels, int row_stride,
                                         const Footprint<BlockInts>& footprint) {
  const int* index = read_afresh(footprint.top_left.data(), texels);
  const int* below = texels + Scale * row_stride;
  constexpr std::array rows{2, 0, 3, 1};
  for (int column = 0; column < SquareBlocks::width; ++column) {
    const int lane = rows[column % 4] % SquareBlocks::height * SquareBlocks::width + column;
    hwy::Prefetch(texels + Scale * index[lane]);
    hwy::Prefetch(below + Scale * index[lane]);
  }
}

template <std::ptrdiff_t Scale>
SCANLIGHT_INLINE void prefetch_levels(const int* texels, int row_stride,
                                      const Lookup<BlockInts>& lookup) {
  prefetch_footprint<Scale>(texels, row_stride, lookup.finer);
  if (lookup.taps == Taps::two_levels)
    prefetch_footprint<Scale>(texels, row_stride, lookup.coarser);
}

template <class Lanes>
SCANLIGHT_NOINLINE void find_points(const Tile& tile, const Draw& draw, BoundMap map, Blocks blocks,
                                    StripMemory& memory) {
  const View& view = tile.frame->view;
  const BlockPainter<SquareBlocks> painter{tile};
  const int uv_slot = draw.varyings.slot(Varying::uv, map.uv);
  LaneArray<int, block_size> numbers;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const OpenBlock<Lanes> open{tile, blocks[i], numbers.data()};
    const RecordPlanes<Lanes> planes = open.planes(tile, draw, uv_slot);
    Place<BlockFloats> place =
        place_of(view, draw, planes, painter.fragment(blocks[i].block, open.depths, open.lanes));
    painter.prefetch(blocks[i].block);
    // Another draw's lanes would otherwise ask for texels all over the image.
    if (std::is_base_of_v<ManyRecords, Lanes>)
      place.w = place.correction = select(open.lanes, place.w, BlockFloats(0.0f));
    memory.points[i] =
        point_in_chain(*map.image, map.sampler, texture_point(view, planes, place, map.uv));
  }
}

SCANLIGHT_NOINLINE void locate_texels(const MapGroup& group, std::size_t count,
                                      StripMemory& memory) {
  const BoundMap map = *group.leader;
  for (std::size_t i = 0; i < count; ++i) {
    Lookup<BlockInts>& lookup = memory.lookups[i];
    locate(*map.image, map.sampler, memory.points[i], lookup);
    for (const MapFetch& fetch : group.all_fetches()) {
      fetch.is_pair ? prefetch_levels<2>(fetch.texels, map.image->row_stride, lookup)
                    : prefetch_levels<1>(fetch.texels, map.image->row_stride, lookup);
    }
  }
}

SCANLIGHT_NOINLINE void fetch_texels(MapFetch fetch, int row_stride, std::size_t count,
                                     StripMemory& memory) {
  for (std::size_t i = 0; i < count && !fetch.is_pair; ++i)
    memory.texels[i][fetch.first] = fetch_texel({fetch.texels, row_stride}, memory.lookups[i]);
  for (std::size_t i = 0; i < count && fetch.is_pair; ++i) {
    const auto [first, second] =
        fetch_filtered(TwoImages{fetch.texels, row_stride}, memory.lookups[i]);
    memory.texels[i][fetch.first] = first;
    memory.texels[i][fetch.second] = second;
  }
}

template <class Kind, class Lanes>
SCANLIGHT_NOINLINE void shade_blocks(Tile& tile, const Draw& own_draw, Blocks blocks,
                                     StripMemory& memory) {
  const Draw& draw = Kind::stand_in(own_draw);
  const Surface<BlockFloats> material = material_of<BlockFloats>(own_draw);
  const std::optional<int> after_uv = Kind::known ? std::optional{2} : std::nullopt;
  BlockPainter<SquareBlocks> painter{tile};
  LaneArray<int, block_size> numbers;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const Block& block = blocks[i].block;
    const OpenBlock<Lanes> open{tile, blocks[i], numbers.data()};
    memory.texels[i].maps = own_draw.maps;
    painter.paint<RecordPlanes<Lanes>>(block, painter.fragment(block, open.depths, open.lanes),
                                       draw, material,
                                       {open.planes(tile, draw, after_uv), memory.texels[i]});
  }
  tile.count_lit_pixels(painter.lighting_calls);
}

using ShadeBlocks = void (*)(Tile&, const Draw&, Blocks, StripMemory&);

template <class Lanes>
ShadeBlocks shading_for([[maybe_unused]] const Draw& draw) {
  // Without vectors, the questions that a known kind saves are a small part of the time.
  if constexpr (lane_count > 1) {
    using Gouraud = TexturedKind<Mode::gouraud, Map::diffuse>;
    using Phong = TexturedKind<Mode::phong, Map::diffuse>;
    using NormalMapped = TexturedKind<Mode::phong, Map::diffuse, Map::normal>;
    if (Gouraud::fits(draw)) return shade_blocks<Gouraud, Lanes>;
    if (Phong::fits(draw)) return shade_blocks<Phong, Lanes>;
    if (NormalMapped::fits(draw)) return shade_blocks<NormalMapped, Lanes>;
  }
  using AnyLanes = std::conditional_t<std::is_same_v<Lanes, ManyRecords>, ManyRecordsByCall, Lanes>;
  return shade_blocks<AnyKind, AnyLanes>;
}

}  // namespace

template <class Lanes>
void TexturedShading::shade_strip(Tile& tile, Strip& strip) {
  const Draw& draw = *strip.draw;
  const Blocks blocks{strip.blocks.data(), static_cast<std::size_t>(strip.size)};
  strip.size = 0;
  for (MapSet waiting = draw.mapped; !waiting.empty();) {
    const MapGroup group = take_group(*draw.maps, waiting, tile.frame->pairing);
    find_points<Lanes>(tile, draw, *group.leader, blocks, memory_);
    locate_texels(group, blocks.size(), memory_);
    for (const MapFetch& fetch : group.all_fetches())
      fetch_texels(fetch, group.leader->image->row_stride, blocks.size(), memory_);
  }

  shading_for<Lanes>(draw)(tile, draw, blocks, memory_);
}

template void TexturedShading::shade_strip<OneRecord>(Tile&, Strip&);
template void TexturedShading::shade_strip<TwoRecords>(Tile&, Strip&);
template void TexturedShading::shade_strip<ManyRecords>(Tile&, Strip&);

SCANLIGHT_END_TARGET
