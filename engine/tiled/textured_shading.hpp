#pragma once

// Shades the blocks of draws that have maps. Most of the cost of a texel is waiting for memory, so
// blocks wait in a strip for each draw, and a full strip goes through four short loops:
//
//   1. find every block's texture coordinates and mip levels
//   2. locate their texels, and ask the memory for them
//   3. fetch and blend them, by when they have arrived
//   4. shade

#include "tiled/block_painter.hpp"

SCANLIGHT_BEGIN_TARGET

inline constexpr int strip_length = 256 / block_size;

struct StripBlock {
  Block block;
  std::uint32_t lanes;
};

/// What one of a strip's loops leaves for the next.
struct StripMemory {
  std::array<ChainPoint<BlockFloats>, strip_length> points;
  std::array<Lookup<BlockInts>, strip_length> lookups;
  std::array<Texels<BlockFloats>, strip_length> texels;
};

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
  [[nodiscard]] const Texels<BlockFloats>& no_texels() const { return memory_.texels[0]; }

  /// Needed after an exception.
  void clear() {
    for (Strip& strip : strips_) strip.size = 0;
  }

 private:
  struct Strip {
    const Draw* draw = nullptr;
    int size = 0;
    std::array<StripBlock, strip_length> blocks;
  };

  template <class Lanes>
  void shade_strip(Tile& tile, Strip& strip);

  std::array<Strip, 31> strips_;  // a prime, as every other draw may be an object's lines
  StripMemory memory_;
};

SCANLIGHT_END_TARGET
