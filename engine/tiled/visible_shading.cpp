#include "tiled/visible_shading.hpp"

#include "effects/sky.hpp"

SCANLIGHT_BEGIN_TARGET
namespace {

SCANLIGHT_NOINLINE void paint_sky(const Tile& tile) {
  for (int y = 0; y < tile.rect.height(); y += block_rows) {
    for (int x = 0; x < tile.rect.width(); x += lane_count) {
      // Only a surface with a bias can be one that leaves the background showing.
      if (!tile.has_moved_depths &&
          all(load<BlockFloats>(&tile.depth[y * tile_stride + x], tile_stride) > no_depth))
        continue;
      store(
          background_pixel(tile.frame->view, to_float(WideBlocks::columns() + (tile.rect.left + x)),
                           to_float(WideBlocks::rows() + (tile.rect.top + y))),
          tile.pixels.at(x, y), tile.pixels.stride);
    }
  }
}

SCANLIGHT_NOINLINE void paint_plain(const Tile& tile) {
  const Ints background = static_cast<int>(tile.frame->view.background);
  const TilePixels pixels = tile.pixels;
  const int width = tile.rect.width(), height = tile.rect.height();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; x += lane_count) store(background, pixels.at(x, y));
  }
}

template <class Kind>
using ShapeFor = std::conditional_t<Kind::known, WideBlocks, SquareBlocks>;

/// The RecordReader's shader for one block. Lanes that need texels are left for a strip.
template <class Shape>
struct BlockShader {
  Tile& tile;
  BlockPainter<Shape>& painter;
  TexturedShading& textured;
  Block block;
  BlockFloats depths;

  SCANLIGHT_INLINE bool sets_aside(const Draw& draw, int record, BlockBools lanes) {
    if (draw.mapped.empty()) return false;
    textured.add<ManyRecords>(tile, draw, {block.place, record, record}, lane_bits(lanes));
    return true;
  }

  template <class Planes>
  SCANLIGHT_INLINE void operator()(const Draw& draw, const Surface<BlockFloats>& material,
                                   const Planes& planes, BlockBools lanes) {
    if (draw.pass == Pass::depth_only || !draw.mapped.empty()) return;
    painter.template paint<Planes>(block, painter.fragment(block, depths, lanes), draw, material,
                                   {planes, textured.no_texels()});
  }
};

template <class Kind, class Lanes>
SCANLIGHT_NOINLINE void shade_list(Tile& tile, RecordReader& reader, TexturedShading& textured,
                                   const BlockList& list) {
  constexpr bool one_draw = !std::is_same_v<Lanes, ManyRecords>;
  using Shape = ShapeFor<Kind>;
  BlockPainter<Shape> painter{tile};
  for (int i = 0, count = list.size; i < count; ++i) {
    const Block block = list[i];
    const int first = block.lowest_record;
    if (!Kind::known && one_draw && !tile.draw_of(first).mapped.empty()) {
      textured.add<Lanes>(tile, tile.draw_of(first), block);
      continue;
    }
    BlockShader<Shape> shader{tile, painter, textured, block, block.depths<Shape>(tile)};
    const BlockBools covered = shader.depths > no_depth;
    if constexpr (one_draw) {
      reader.shade_few<Kind>(tile, first, Lanes::template of<Shape>(tile, block), covered, shader);
    } else {
      reader.shade_many<Kind>(tile, first, block.records<Shape>(tile), covered, shader);
    }
  }
  if (!Kind::known) textured.flush<Lanes>(tile);
  tile.count_lit_pixels(painter.lighting_calls);
}

}  // namespace

void paint_background(const Tile& tile) {
  tile.frame->view.sky ? paint_sky(tile) : paint_plain(tile);
}

template <class Kind>
void VisibleShading::shade_lists(Tile& tile, RecordReader& reader) {
  lists_.sort<ShapeFor<Kind>>(tile);
  shade_list<Kind, OneRecord>(tile, reader, textured_, lists_.inside_one);
  shade_list<Kind, TwoRecords>(tile, reader, textured_, lists_.across_two);
  shade_list<Kind, ManyRecords>(tile, reader, textured_, lists_.across_many);
}

void VisibleShading::shade(Tile& tile, RecordReader& reader) {
  using Flat = PlainKind<Mode::flat>;
  using Gouraud = PlainKind<Mode::gouraud>;
  using Phong = PlainKind<Mode::phong>;
  if (tile.kind.is<Flat>()) {
    shade_lists<Flat>(tile, reader);
  } else if (tile.kind.is<Gouraud>()) {
    shade_lists<Gouraud>(tile, reader);
  } else if (tile.kind.is<Phong>()) {
    shade_lists<Phong>(tile, reader);
  } else {
    textured_.clear();
    shade_lists<AnyKind>(tile, reader);
  }
}

SCANLIGHT_END_TARGET
