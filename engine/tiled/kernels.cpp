// The tiled driver's work on one CPU target: culling clusters, and rendering a tile.

#include "tiled/kernels.hpp"

#include "frame/normal_cone.hpp"
#include "frame/skinning.hpp"
#include "tiled/cluster_rasterizer.hpp"
#include "tiled/screen_box.hpp"
#include "tiled/tile_copies.hpp"
#include "tiled/visible_shading.hpp"

SCANLIGHT_BEGIN_TARGET
namespace {

int cull_clusters(const View& view, const Draw& draw, Range clusters, VisibleCluster* out) {
  const int end = static_cast<int>(clusters.first + clusters.count);
  int count = 0;
  for (int first = static_cast<int>(clusters.first); first < end; first += lane_count) {
    Bools wanted = lane_numbers() < end - first;
    if (draw.cull_back_faces) wanted = wanted && !cluster_faces_away<Floats>(draw, first);
    if (!any(wanted)) continue;

    const Entry entry{draw.shape->cluster_bounds, draw.mesh->all_clusters(), first};
    const ScreenBox<Floats> box = screen_box(view, draw, fetch3<Floats>(entry, Attribute::x),
                                             fetch3<Floats>(entry, Attribute::half_x));
    const auto left = spill(box.left), top = spill(box.top), right = spill(box.right),
               bottom = spill(box.bottom);
    const auto nearest = spill(box.nearest), middle = spill(box.middle);
    for (std::uint64_t lanes = lane_bits(wanted && box.in_view); lanes != 0;) {
      const int lane = take_lane(lanes);
      out[count++] = {{left[lane], top[lane], right[lane], bottom[lane]},
                      nearest[lane],
                      middle[lane],
                      draw.index,
                      first + lane,
                      0};
    }
  }
  return count;
}

/// A tile visits a large mesh in no order that the CPU can foresee. While one cluster is drawn, the
/// next one's data is on its way, and so is the entry that locates the one after.
SCANLIGHT_INLINE void prefetch_clusters(const FrameData& frame,
                                        std::span<VisibleCluster* const> waiting) {
  if (waiting.size() < 3) return;
  const auto cluster_of = [&](const VisibleCluster* visible) {
    return std::span{frame.draws[visible->draw].mesh->clusters}.subspan(visible->cluster, 1);
  };
  prefetch<VisibleCluster>({waiting[2], 1});
  prefetch(cluster_of(waiting[1]));

  const Draw& draw = frame.draws[waiting[0]->draw];
  const Cluster& cluster = cluster_of(waiting[0]).front();
  prefetch(draw.shape->vertices.columns(cluster.vertices));
  prefetch<int>({&draw.shape->triangles[cluster.triangles.first], cluster.triangles.count});
  if (shades_polygons(draw)) prefetch(draw.shape->polygons.columns(cluster.triangles));
}

/// Visibility first, then each visible sample is shaded once, then the layers go over them, and
/// last the lines on top.
class LaneTileRenderer final : public TileRenderer {
 public:
  FrameStats render(const FrameData& frame, const Rect& rect,
                    std::span<VisibleCluster* const> clusters) override {
    if (frame.view.keeps_frame && clusters.empty() && frame.target.depths == nullptr) return {};
    tile_.start(frame, rect);
    layers_.clear();
    const auto first_on_top = std::partition_point(
        clusters.begin(), clusters.end(),
        [&](const VisibleCluster* cluster) { return !frame.draws[cluster->draw].on_top; });
    fill_z_buffer({clusters.begin(), first_on_top});
    if (frame.target.depths != nullptr) copy_depths_to_target(tile_);
    if (frame.view.depth_only) return tile_.stats;

    tile_.pixel_view = &lights_.for_tile(frame.view, rect);
    const bool whole_blocks =
        rect.width() % lane_count == 0 && rect.height() % SquareBlocks::height == 0;
    const bool in_place = whole_blocks && layers_.empty() && frame.view.supersampling == 1;
    tile_.pixels =
        in_place ? TilePixels{reinterpret_cast<int*>(frame.target.colors.row(rect.top) + rect.left),
                              frame.target.colors.pixels_per_row()}
                 : TilePixels{colors_.data(), tile_stride};
    if (!frame.view.keeps_frame) paint_background(tile_);
    if (frame.view.keeps_frame && !in_place) copy_colors_from_target(tile_);
    shading_.shade(tile_, reader_);
    if (!layers_.empty()) layers_.composite(tile_, reader_);
    draw_on_top({first_on_top, clusters.end()});
    if (!in_place) copy_colors_to_target(tile_);
    return tile_.stats;
  }

  [[nodiscard]] Room room() const override {
    return {tile_.records.capacity(), layers_.most_in_a_row()};
  }

  void reserve(Room room) override {
    tile_.records.reserve(room.record_floats);
    layers_.reserve(room.layers_in_a_row);
  }

 private:
  void fill_z_buffer(std::span<VisibleCluster* const> clusters) {
    tile_.clear_z_buffer();
    reader_.forget();
    occlusion_.clear();
    for (auto next = clusters.begin(); next != clusters.end(); ++next) {
      const Rect area = tile_.part_of((*next)->rect);
      if (occlusion_.hides(tile_, area, (*next)->nearest)) continue;
      tile_.will_draw(area);
      prefetch_clusters(*tile_.frame, {next + 1, clusters.end()});
      rasterizer_.draw(**next);
    }
  }

  /// Either all of a frame's lines on top have a depth test, or none has.
  void draw_on_top(std::span<VisibleCluster* const> clusters) {
    if (clusters.empty()) return;
    if (tile_.frame->draws[clusters.front()->draw].depth_test) {
      fill_z_buffer(clusters);
      shading_.shade(tile_, reader_);
    } else {
      for (VisibleCluster* cluster : clusters) rasterizer_.draw(*cluster);
    }
  }

  Tile tile_{};
  TileArray<int> colors_{};
  Occlusion occlusion_{};
  RecordReader reader_{};
  VisibleShading shading_{};
  CulledLights lights_;
  Layers layers_;
  ClusterRasterizer rasterizer_{tile_, occlusion_, reader_, layers_};
};

std::unique_ptr<TileRenderer> make_tile_renderer() { return std::make_unique<LaneTileRenderer>(); }

}  // namespace

Kernels kernels() { return {cull_clusters, make_tile_renderer, pose_shape}; }

SCANLIGHT_END_TARGET
