#pragma once

// One tile's z-buffer, and which triangle won each sample.

#include "tiled/kernels.hpp"
#include "tiled/records.hpp"

SCANLIGHT_BEGIN_TARGET

/// Rows are a little longer than a power of two, or a column would crowd into one cache set.
inline constexpr int tile_stride = max_tile_width + 16;

template <class T>
using TileArray = LaneArray<T, tile_stride * max_tile_height>;

SCANLIGHT_INLINE int round_down(int value, int step) { return value & -step; }

/// Where a tile's colours go: the frame itself, or a buffer if they have more to go through.
struct TilePixels {
  int* top_left;
  std::ptrdiff_t stride;

  [[nodiscard]] int* at(int x, int y) const { return top_left + y * stride + x; }
};

/// Coordinates here count from the tile's top left.
struct Tile {
  TileArray<float> depth;
  TileArray<int> record;  ///< Means nothing where the depth is `no_depth`.
  Records records;
  TilePixels pixels{};
  const FrameData* frame = nullptr;
  const View* pixel_view = nullptr;  ///< The frame's, with only the lights that reach this tile.
  Rect rect;                         ///< In the frame.
  Rect drawn{0, 0, max_tile_width, max_tile_height};  ///< Every depth outside is `no_depth`.
  FrameStats stats;
  SharedKind kind;                ///< Of all that is in the z-buffer.
  bool has_moved_depths = false;  ///< Some draw in the z-buffer has a bias.

  void start(const FrameData& new_frame, const Rect& new_rect) {
    frame = &new_frame;
    rect = new_rect;
    stats = {};
  }

  void clear_z_buffer() {
    for (int y = drawn.top; y < drawn.bottom; ++y) {
      for (int x = round_down(drawn.left, lane_count); x < drawn.right; x += lane_count) {
        store(Floats(no_depth), &depth[y * tile_stride + x]);
      }
    }
    drawn = {max_tile_width, max_tile_height, 0, 0};
    records.clear();
    kind = {};
    has_moved_depths = false;
  }

  [[nodiscard]] const Draw& draw_of(int record_number) const {
    return frame->draws[records.tag(record_number) >> kind_bits];
  }

  void count_lit_pixels(int pixels) { stats.count_lighting(pixels, pixel_view->lights.size()); }

  /// The part of a rectangle of the frame that is in this tile.
  [[nodiscard]] Rect part_of(const Rect& in_frame) const {
    const Rect part = overlap(in_frame, rect);
    return {part.left - rect.left, part.top - rect.top, part.right - rect.left,
            part.bottom - rect.top};
  }

  void will_draw(const Rect& area) {
    drawn = {min(drawn.left, area.left), min(drawn.top, area.top), max(drawn.right, area.right),
             max(drawn.bottom, area.bottom)};
  }

  /// The depth test of span.hpp, for lanes of one triangle against the samples from `offset` on.
  template <class Float>
  [[nodiscard]] SCANLIGHT_INLINE BoolOf<Float> passes_depth_test(BoolOf<Float> covered,
                                                                 Float new_depth, int new_record,
                                                                 int offset) const {
    const Float old_depth = load<Float>(&depth[offset]);
    const BoolOf<Float> nearer = covered && new_depth > old_depth;
    const BoolOf<Float> tied = covered && new_depth == old_depth;
    if (any(tied)) [[unlikely]] {
      return nearer || records.comes_before(new_record, load<IntOf<Float>>(&record[offset]),
                                            tied && old_depth > no_depth);
    }
    return nearer;
  }
};

SCANLIGHT_END_TARGET
