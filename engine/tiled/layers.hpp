#pragma once

// Blended surfaces. Their spans wait, row by row, until the tile's opaque picture is complete.
// Then each block of a row gets a stack of fragments, sorted lane by lane, so the order is right at
// every pixel even where surfaces pass through each other.

#include <vector>

#include "tiled/record_reader.hpp"
#include "tiled/span_list.hpp"

SCANLIGHT_BEGIN_TARGET

class Layers {
  using Span = TileSpan<float>;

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
  void composite(Tile& tile, RecordReader& reader);

 private:
  static constexpr int gap = -1;

  /// One fragment for each lane, or a gap. A gap has the depth of the entry under it.
  struct Entry {
    LaneArray<float, block_size> depth;
    LaneArray<int, block_size> record;
  };

  void sort_roughly(const std::vector<Span>& spans);
  SCANLIGHT_INLINE void push(const Tile& tile, const Span& span, int x);
  template <class Kind>
  void blend_stack(Tile& tile, RecordReader& reader, int x, int y);

  std::array<std::vector<Span>, max_tile_height> rows_;
  std::vector<std::uint64_t> order_;  // a depth key above a span's index
  std::vector<const Span*> in_block_;
  std::vector<Entry> stack_;
  int height_ = 0;
  bool empty_ = true;
  SharedKind kind_;
};

SCANLIGHT_END_TARGET
