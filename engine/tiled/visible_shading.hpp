#pragma once

// Shades each visible sample of a tile, once, a block at a time. Both functions here write whole
// blocks of the tile's pixels.

#include "tiled/textured_shading.hpp"

SCANLIGHT_BEGIN_TARGET

void paint_background(const Tile& tile);

class VisibleShading {
 public:
  void shade(Tile& tile, RecordReader& reader);

 private:
  template <class Kind>
  void shade_lists(Tile& tile, RecordReader& reader);

  BlockLists lists_;
  TexturedShading textured_;
};

SCANLIGHT_END_TARGET
