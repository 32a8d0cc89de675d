#pragma once

// Between a tile's samples and the pixels of the frame.

#include <cstring>

#include "effects/blending.hpp"
#include "tiled/tile.hpp"

SCANLIGHT_BEGIN_TARGET

/// A row of the z-buffer as it would be if the same triangles had won without any bias.
SCANLIGHT_INLINE void find_true_depths(const Tile& tile, int y, float* out) {
  const float* table = tile.records.table();
  for (int x = 0; x < tile.rect.width(); x += lane_count) {
    const Floats depth = load<Floats>(&tile.depth[y * tile_stride + x]);
    const Bools covered = depth > no_depth;
    const auto records =
        spill(select(covered, load<Ints>(&tile.record[y * tile_stride + x]), Ints(0)));
    const auto [origin_x, origin_y, tag, triangle] = gather_quads<Floats>(table, records.data());
    const auto [value, d_dx, d_dy, farthest] = gather_quads<Floats>(
        table + std::ptrdiff_t{Records::depth_part} * Records::part_stride, records.data());
    const Floats true_depth =
        true_depth_at<Floats>({{value, d_dx, d_dy}, farthest, farthest},
                              to_float(lane_numbers() + (tile.rect.left + x)) - origin_x,
                              to_float(tile.rect.top + y) - origin_y);
    store(select(covered && (bits_of(tag) & moved_depth_bit) != 0, true_depth, depth), out + x);
  }
}

/// With supersampling, those of each pixel's first sample.
inline void copy_depths_to_target(const Tile& tile) {
  const int step = tile.frame->view.supersampling;
  const int width = tile.rect.width() / step;
  LaneArray<float, max_tile_width> unbiased;
  for (int y = 0; y < tile.rect.height(); y += step) {
    float* row = tile.frame->target.depths +
                 std::ptrdiff_t{(tile.rect.top + y) / step} * (tile.frame->view.width / step) +
                 tile.rect.left / step;
    const float* depths = &tile.depth[y * tile_stride];
    if (tile.has_moved_depths && !tile.frame->view.depth_only) {
      find_true_depths(tile, y, unbiased.data());
      depths = unbiased.data();
    }
    if (step == 1) std::memcpy(row, depths, sizeof(float) * width);
    for (int x = 0; step > 1 && x < width; ++x) row[x] = depths[x * step];
  }
}

inline void copy_colors_from_target(const Tile& tile) {
  const int step = tile.frame->view.supersampling;
  for (int y = 0; y < tile.rect.height(); ++y) {
    const Pixel* source =
        tile.frame->target.colors.row((tile.rect.top + y) / step) + tile.rect.left / step;
    int* row = tile.pixels.at(0, y);
    std::memcpy(row, source, sizeof(Pixel) * (tile.rect.width() / step));
    for (int x = tile.rect.width() - 1; step > 1 && x > 0; --x) row[x] = row[x / step];
  }
}

inline void copy_colors_to_target(const Tile& tile) {
  const View& view = tile.frame->view;
  const int step = view.supersampling;
  const int width = tile.rect.width() / step;
  for (int y = 0; y < tile.rect.height(); y += step) {
    int* row = tile.pixels.at(0, y);
    // Each pixel lands at or before its first sample, so the row can be resolved in place.
    for (int x = 0; step > 1 && x < width; x += lane_count) {
      store(resolve_samples(view, row, (lane_numbers() + x) * step, tile_stride), row + x);
    }
    Pixel* destination =
        tile.frame->target.colors.row((tile.rect.top + y) / step) + tile.rect.left / step;
    std::memcpy(destination, row, sizeof(Pixel) * width);
  }
}

SCANLIGHT_END_TARGET
