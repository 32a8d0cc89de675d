// The tiled driver's work on one CPU target: culling clusters, and rendering a tile.

#include "tiled/kernels.hpp"

#include <cstring>

#include "pipeline/cull.hpp"
#include "tiled/cluster_rasterizer.hpp"
#include "tiled/screen_box.hpp"

SCANLIGHT_BEGIN_TARGET
namespace {

int cull_clusters(const View& view, const Draw& draw, Range clusters, VisibleCluster* out) {
  const int end = static_cast<int>(clusters.first + clusters.count);
  int count = 0;
  for (int first = static_cast<int>(clusters.first); first < end; first += lane_count) {
    Bools wanted = lane_numbers() < end - first;
    if (draw.cull_back_faces) wanted = wanted && !cluster_faces_away<Floats>(draw, first);
    if (!any(wanted)) continue;

    const Entry entry{draw.mesh->cluster_bounds, draw.mesh->all_clusters(), first};
    const ScreenBox<Floats> box = screen_box(view, draw, fetch3<Floats>(entry, Attribute::x),
                                             fetch3<Floats>(entry, Attribute::half_x));
    const auto left = spill(box.left), top = spill(box.top), right = spill(box.right),
               bottom = spill(box.bottom);
    const auto nearest = spill(box.nearest);
    for (std::uint64_t lanes = lane_bits(wanted && box.in_view); lanes != 0;) {
      const int lane = take_lane(lanes);
      out[count++] = {{left[lane], top[lane], right[lane], bottom[lane]},
                      nearest[lane],
                      draw.index,
                      first + lane,
                      0};
    }
  }
  return count;
}

/// Visibility first, then each visible sample is shaded once, then the layers go over them.
class LaneTileRenderer final : public TileRenderer {
 public:
  FrameStats render(const FrameData& frame, const Rect& rect,
                    std::span<VisibleCluster* const> clusters) override {
    tile_.start(frame, rect);
    layers_.clear();
    for (VisibleCluster* cluster : clusters) {
      const Rect area = tile_.part_of(cluster->rect);
      if (tile_.hides(area, cluster->nearest)) continue;
      tile_.will_draw(area);
      rasterizer_.draw(*cluster);
    }

    reader_.forget();
    const bool whole_blocks = rect.width() % lane_count == 0 && rect.height() % block_rows == 0;
    if (whole_blocks && layers_.empty() && frame.view.supersampling == 1) {
      shade_visible(reinterpret_cast<int*>(frame.target.row(rect.top) + rect.left),
                    frame.target.pixels_per_row());
    } else {
      shade_visible(colors_.data(), tile_stride);
      if (!layers_.empty()) layers_.composite(tile_, reader_, colors_.data());
      copy_to_frame();
    }
    return tile_.stats;
  }

 private:
  SCANLIGHT_NOINLINE void shade_visible(int* pixels, std::ptrdiff_t stride) {
    const BlockInts background = static_cast<int>(tile_.frame->view.background);
    const Rect drawn = tile_.drawn;
    const int width = tile_.rect.width();
    for (int y = 0; y < tile_.rect.height(); y += block_rows) {
      int* row = pixels + y * stride;
      int x = 0;
      if (y + block_rows > drawn.top && y < drawn.bottom) {
        for (; x + lane_count <= drawn.left; x += lane_count) store(background, row + x, stride);
        for (; x < drawn.right; x += lane_count)
          store(shade_block(x, y, background), row + x, stride);
      }
      for (; x < width; x += lane_count) store(background, row + x, stride);
    }
  }

  SCANLIGHT_INLINE BlockInts shade_block(int x, int y, BlockInts pixels) {
    const BlockFloats depth = load<BlockFloats>(&tile_.depth[y * tile_stride + x], tile_stride);
    for (BlockBools waiting = depth > no_depth; any(waiting);) {
      const BlockInts lane = lane_numbers<BlockInts>();
      const Fragment<BlockFloats> fragment{
          to_float(lane & (lane_count - 1)) + to_float(tile_.rect.left + x),
          to_float(lane >> std::countr_zero(unsigned{lane_count})) + to_float(tile_.rect.top + y),
          depth};
      const auto [draw, lanes] = reader_.read(
          tile_, load<BlockInts>(&tile_.record[y * tile_stride + x], tile_stride), waiting);
      pixels = select(
          lanes, opaque_pixel(tile_.frame->view, draw, reader_.surface, reader_.planes, fragment),
          pixels);
      if (draw.paint == Paint::phong) tile_.stats.lighting_calls += count_true(lanes);
      waiting = waiting && !lanes;
    }
    return pixels;
  }

  void copy_to_frame() {
    const View& view = tile_.frame->view;
    const int step = view.supersampling;
    const int width = tile_.rect.width() / step;
    for (int y = 0; y < tile_.rect.height(); y += step) {
      int* row = &colors_[y * tile_stride];
      // Each pixel lands at or before its first sample, so the row can be resolved in place.
      for (int x = 0; step > 1 && x < width; x += lane_count) {
        store(resolve_samples(view, row, (lane_numbers() + x) * step, tile_stride), row + x);
      }
      Pixel* destination =
          tile_.frame->target.row((tile_.rect.top + y) / step) + tile_.rect.left / step;
      std::memcpy(destination, row, sizeof(Pixel) * width);
    }
  }

  Tile tile_{};
  TileArray<int> colors_{};
  RecordReader reader_{};
  Layers layers_;
  ClusterRasterizer rasterizer_{tile_, reader_, layers_};
};

std::unique_ptr<TileRenderer> make_tile_renderer() { return std::make_unique<LaneTileRenderer>(); }

}  // namespace

Kernels kernels() { return {cull_clusters, make_tile_renderer}; }

SCANLIGHT_END_TARGET
