#include "tiled/layers.hpp"

#include <algorithm>

#include "effects/blending.hpp"

SCANLIGHT_BEGIN_TARGET
namespace {

using GouraudGlass = KnownKind<Mode::gouraud, Pass::layer>;
using PhongGlass = KnownKind<Mode::phong, Pass::layer>;

struct Blender {
  Tile& tile;
  Fragment<BlockFloats> fragment;
  Rgba<BlockFloats> color;

  template <class Planes>
  SCANLIGHT_INLINE void operator()(const Draw& draw, const Surface<BlockFloats>& surface,
                                   const Planes& planes, BlockBools lanes) {
    const View& view = *tile.pixel_view;
    const Place<BlockFloats> place =
        place_of<BlockFloats>(view, draw, planes, {fragment.x, fragment.y, fragment.depth, lanes});
    const Rgba<BlockFloats> blended =
        over(shade_fragment(view, draw, surface, planes, place), color);
    color = {{select(lanes, blended.color.x, color.color.x),
              select(lanes, blended.color.y, color.color.y),
              select(lanes, blended.color.z, color.color.z)},
             select(lanes, blended.alpha, color.alpha)};
    if (draw.shading == Mode::phong) tile.count_lit_pixels(count_true(lanes));
  }
};

}  // namespace

/// Spans that are nearly in order leave little for the stacks to do.
void Layers::sort_roughly(const std::vector<Span>& spans) {
  order_.clear();
  for (const Span& span : spans) {
    const float middle = span.depth.at(0.5f * to_float(span.left + span.right));
    order_.push_back(std::uint64_t{far_to_near_key(middle)} << 32 | order_.size());
  }
  std::sort(order_.begin(), order_.end());
}

/// An insertion sort in every lane at once: the new fragment sinks past those it lies under.
SCANLIGHT_INLINE void Layers::push(const Tile& tile, const Span& span, int x) {
  const BlockInts column = lane_numbers<BlockInts>() + x;
  const BlockFloats depth = span.depth.at(to_float(column));
  BlockBools sinking = tile.passes_depth_test(column >= span.left && column < span.right, depth,
                                              span.record, span.y * tile_stride + x);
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

template <class Kind>
SCANLIGHT_NOINLINE void Layers::blend_stack(Tile& tile, RecordReader& reader, int x, int y) {
  int* pixels = tile.pixels.at(x, y);
  const BlockInts opaque = load<BlockInts>(pixels);
  Blender blender{tile,
                  {to_float(lane_numbers<BlockInts>() + (tile.rect.left + x)),
                   to_float(tile.rect.top + y), 0.0f, !no_lanes<BlockInts>()},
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

void Layers::composite(Tile& tile, RecordReader& reader) {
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
      if (kind_.is<GouraudGlass>()) {
        blend_stack<GouraudGlass>(tile, reader, x, y);
      } else if (kind_.is<PhongGlass>()) {
        blend_stack<PhongGlass>(tile, reader, x, y);
      } else {
        blend_stack<AnyKind>(tile, reader, x, y);
      }
    }
  }
}

SCANLIGHT_END_TARGET
