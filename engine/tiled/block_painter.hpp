#pragma once

// Shades one block of visible samples and writes their pixels.

#include "tiled/record_reader.hpp"

SCANLIGHT_BEGIN_TARGET

/// Planes with the texels that have been fetched for them.
template <class Planes>
struct SampledPlanes : Planes {
  static constexpr bool may_be_layer = false;  ///< They have won the z-buffer.

  const Texels<BlockFloats>& texels;
};

/// `surface_at` finds this in place of the version that samples.
template <class Planes>
SCANLIGHT_INLINE const Texels<BlockFloats>& texels_at(const View& /*view*/, const Draw& /*draw*/,
                                                      const SampledPlanes<Planes>& planes,
                                                      const Place<BlockFloats>& /*place*/,
                                                      MapSet /*chosen*/) {
  return planes.texels;
}

template <class Shape>
class BlockPainter {
 public:
  SCANLIGHT_INLINE explicit BlockPainter(const Tile& tile)
      : view_{*tile.pixel_view},
        pixels_{tile.pixels},
        left_{Shape::columns() + tile.rect.left},
        top_{Shape::rows() + tile.rect.top} {}

  [[nodiscard]] SCANLIGHT_INLINE Fragment<BlockFloats> fragment(const Block& block,
                                                                BlockFloats depths,
                                                                BlockBools lanes) const {
    return {to_float(left_ + block.x()), to_float(top_ + block.y()), depths, lanes};
  }

  /// A hint that the block will soon be painted.
  SCANLIGHT_INLINE void prefetch(const Block& block) const {
    for (int row = 0; row < Shape::height; ++row)
      hwy::Prefetch(pixels_.at(block.x(), block.y() + row));
  }

  template <class Planes>
  SCANLIGHT_INLINE void paint(const Block& block, const Fragment<BlockFloats>& fragment,
                              const Draw& draw, const Surface<BlockFloats>& material,
                              const SampledPlanes<Planes>& planes) {
    const Place<BlockFloats> place = place_of(view_, draw, planes, fragment);
    const Rgba<BlockFloats> shaded = shade_fragment(view_, draw, material, planes, place);
    Shape::write(fragment.wanted, opaque_pixel(view_, shaded.color),
                 pixels_.at(block.x(), block.y()), pixels_.stride);
    if (draw.shading == Mode::phong) lighting_calls += count_true(fragment.wanted);
  }

  int lighting_calls = 0;

 private:
  const View& view_;
  TilePixels pixels_;
  BlockInts left_, top_;
};

SCANLIGHT_END_TARGET
