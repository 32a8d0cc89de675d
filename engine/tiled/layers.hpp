#pragma once

// Blended surfaces. Their spans wait, row by row, until the tile's opaque picture is complete.
// Then each block of a row gets a stack of fragments, sorted lane by lane, so the order is right at
// every pixel even where surfaces pass through each other.

#include <algorithm>
#include <vector>

#include "effects/blending.hpp"
#include "tiled/record_reader.hpp"
#include "tiled/span_list.hpp"

SCANLIGHT_BEGIN_TARGET

class Layers {
  using Span = TileSpan<float>;
  using PlainGlass = KnownKind<Mode::gouraud, Pass::layer>;

 public:
  void clear() {
    if (empty_) return;
    for (std::vector<Span>& row : rows_) row.clear();
    empty_ = true;
    kind_ = {};
  }

  void add(const Draw& draw, const SpanList& spans) {
    kind_.include(draw);
    for (int i = 0; i < spans.size(); ++i) {
      const Span span = spans.at<float>(i);
      rows_[span.y].push_back(span);
    }
    empty_ = false;
  }

  [[nodiscard]] std::size_t most_in_a_row() const { return stack_.size(); }

  void reserve(std::size_t in_a_row) {
    if (in_a_row <= stack_.size()) return;
    in_a_row = std::bit_ceil(in_a_row);
    for (std::vector<Span>& row : rows_) row.reserve(in_a_row);
    order_.reserve(in_a_row);
    in_block_.resize(in_a_row);
    stack_.resize(in_a_row);
  }

  [[nodiscard]] bool empty() const { return empty_; }

  /// Over the tile's pixels, which must be in a buffer with room for whole blocks.
  SCANLIGHT_NOINLINE void composite(Tile& tile, RecordReader& reader) {
    for (int y = 0; y < tile.rect.height(); ++y) {
      reserve(rows_[y].size());
      const std::vector<Span>& spans = rows_[y];
      sort_roughly(spans);
      for (int x = 0; x < tile.rect.width(); x += block_size) {
        std::size_t count = 0;
        for (const std::uint64_t key : order_) {  // without a branch, which would be a coin toss
          const Span& span = spans[key & 0xFFFFFFFF];
          in_block_[count] = &span;
          count += std::size_t{span.left < x + block_size} & std::size_t{span.right > x};
        }
        height_ = 0;
        for (std::size_t i = 0; i < count; ++i) push(tile, *in_block_[i], x);
        if (height_ == 0) continue;
        kind_.is<PlainGlass>() ? blend_stack<PlainGlass>(tile, reader, x, y)
                               : blend_stack<AnyKind>(tile, reader, x, y);
      }
    }
  }

 private:
  static constexpr int gap = -1;

  /// One fragment for each lane, or a gap. A gap has the depth of the entry under it.
  struct Entry {
    LaneArray<float, block_size> depth;
    LaneArray<int, block_size> record;
  };

  /// Spans that are nearly in order leave little for the stacks to do.
  void sort_roughly(const std::vector<Span>& spans) {
    order_.clear();
    for (const Span& span : spans) {
      const float middle = span.depth.at(0.5f * to_float(span.left + span.right));
      order_.push_back(std::uint64_t{far_to_near_key(middle)} << 32 | order_.size());
    }
    std::sort(order_.begin(), order_.end());
  }

  /// An insertion sort in every lane at once: the new fragment sinks past those it lies under.
  SCANLIGHT_INLINE void push(const Tile& tile, const Span& span, int x) {
    const BlockInts column = lane_numbers<BlockInts>() + x;
    const BlockFloats depth = span.depth.at(to_float(column));
    BlockBools sinking = tile.passes_depth_test(column >= span.left && column < span.right, depth, span.record,
                                   span.y * tile_stride + x);
    if (!any(sinking)) return;

    int level = height_++;
    // What this level holds in the lanes where the fragment has already come to rest, or is absent.
    BlockFloats settled_depth =
        level == 0 ? BlockFloats(no_depth) : load<BlockFloats>(stack_[level - 1].depth.data());
    BlockInts settled_record = gap;
    for (; level > 0; --level) {
      const BlockFloats below_depth = load<BlockFloats>(stack_[level - 1].depth.data());
      const BlockInts below_record = load<BlockInts>(stack_[level - 1].record.data());
      BlockBools passes = sinking && depth < below_depth;
      const BlockBools tied = sinking && depth == below_depth;
      if (any(tied)) {
        passes = passes || (tied && below_record == gap) ||
                 tile.records.comes_before(span.record, below_record, tied && below_record != gap);
      }
      if (!any(passes)) break;
      store(select(passes, below_depth, select(sinking, depth, settled_depth)),
            stack_[level].depth.data());
      store(select(passes, below_record, select(sinking, BlockInts(span.record), settled_record)),
            stack_[level].record.data());
      settled_depth = below_depth;
      settled_record = below_record;
      sinking = passes;
    }
    store(select(sinking, depth, settled_depth), stack_[level].depth.data());
    store(select(sinking, BlockInts(span.record), settled_record), stack_[level].record.data());
  }

  struct Blender : ShadesAtOnce {
    Tile& tile;
    Fragment<BlockFloats> fragment;
    Rgba<BlockFloats> color;

    template <class Planes>
    SCANLIGHT_INLINE void operator()(const Draw& draw, const Surface<BlockFloats>& surface,
                                     const Planes& planes, BlockBools lanes) {
      const View& view = *tile.pixel_view;
      const Place<BlockFloats> place = place_of<BlockFloats>(view, draw, planes, {fragment.x, fragment.y, fragment.depth, lanes});
      const Rgba<BlockFloats> blended = over(shade_fragment(view, draw, surface, planes, place), color);
      color = {{select(lanes, blended.color.x, color.color.x),
                select(lanes, blended.color.y, color.color.y),
                select(lanes, blended.color.z, color.color.z)},
               select(lanes, blended.alpha, color.alpha)};
      if (draw.shading == Mode::phong) tile.stats.lighting_calls += count_true(lanes);
    }
  };

  template <class Kind>
  SCANLIGHT_NOINLINE void blend_stack(Tile& tile, RecordReader& reader, int x, int y) {
    int* pixels = tile.pixels.at(x, y);
    const BlockInts opaque = load<BlockInts>(pixels);
    Blender blender{{}, tile,
                    {to_float(lane_numbers<BlockInts>() + (tile.rect.left + x)),
                     to_float(tile.rect.top + y), 0.0f, no_lanes<BlockInts>()},
                    read_pixel(tile.frame->view, opaque)};
    BlockBools touched = no_lanes<BlockInts>();
    for (int level = 0; level < height_; ++level) {
      const BlockInts records = load<BlockInts>(stack_[level].record.data());
      blender.fragment.depth = load<BlockFloats>(stack_[level].depth.data());
      if (any(records != gap)) reader.shade<Kind>(tile, records, records != gap, blender);
      touched = touched || records != gap;
    }
    store(select(touched, write_pixel(tile.frame->view, blender.color), opaque), pixels);
  }

  std::array<std::vector<Span>, max_tile_height> rows_;
  std::vector<std::uint64_t> order_;  // a depth key above a span's index
  std::vector<const Span*> in_block_;
  std::vector<Entry> stack_;
  int height_ = 0;
  bool empty_ = true;
  SharedKind kind_;
};

SCANLIGHT_END_TARGET
