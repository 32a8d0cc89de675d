#pragma once

// Hierarchical z: whether everything in a rectangle of a tile is already nearer than some depth.

#include "tiled/tile.hpp"

SCANLIGHT_BEGIN_TARGET

/// Remembers the farthest depth that it last saw in each cell, a vector wide and a few rows high.
/// Depths only ever come nearer, so an old answer is still safe, and drawing needn't update it.
class Occlusion {
 public:
  void clear() { farthest_.fill(no_depth); }

  /// Stops at the first sample that isn't nearer, so what is visible costs little to ask about.
  [[nodiscard]] SCANLIGHT_NOINLINE bool hides(const Tile& tile, const Rect& area, float nearest) {
    const int first_column = area.left / lane_count;
    const int end_column = (area.right + lane_count - 1) / lane_count;
    for (int first = round_down(first_column, lane_count); first < end_column;
         first += lane_count) {
      const Ints column = lane_numbers() + first;
      const std::uint64_t in_area = lane_bits(column >= first_column && column < end_column);
      for (int row = area.top / cell_height; row * cell_height < area.bottom; ++row) {
        const Bools in_doubt = load<Floats>(&farthest_[row * columns + first]) <= nearest;
        for (std::uint64_t cells = lane_bits(in_doubt) & in_area; cells != 0;) {
          if (!cell_hides(tile, first + take_lane(cells), row, area, nearest)) return false;
        }
      }
    }
    return true;
  }

 private:
  static constexpr int cell_height = 8;
  static constexpr int columns = max_tile_width / lane_count;

  SCANLIGHT_NOINLINE bool cell_hides(const Tile& tile, int column, int row, const Rect& area,
                                     float nearest) {
    const int left = column * lane_count, top = row * cell_height;
    const float* depths = &tile.depth[top * tile_stride + left];
    Floats farthest = load<Floats>(depths);
    for (std::ptrdiff_t y = 1; y < cell_height; ++y)
      farthest = min(farthest, load<Floats>(depths + y * tile_stride));
    if (all(farthest > nearest)) {
      farthest_[row * columns + column] = lowest(farthest);
      return true;
    }

    // The cell may still hide the part of the area that falls in it.
    const Ints x = lane_numbers() + left;
    const std::ptrdiff_t first_y = max(area.top - top, 0);
    farthest = load<Floats>(depths + first_y * tile_stride);
    for (std::ptrdiff_t y = first_y + 1; y < min(area.bottom - top, cell_height); ++y)
      farthest = min(farthest, load<Floats>(depths + y * tile_stride));
    return !any(farthest <= nearest && x >= area.left && x < area.right);
  }

  LaneArray<float, columns * max_tile_height / cell_height> farthest_;
};

SCANLIGHT_END_TARGET
