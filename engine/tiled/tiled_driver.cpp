#include "tiled/tiled_driver.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "pipeline/modes/shading.hpp"

namespace scanlight {
namespace {

constexpr std::size_t objects_per_task = 64;
constexpr std::size_t clusters_per_task = 128;

template <class Integer>
int divide_rounding_up(Integer count, Integer divisor) {
  return static_cast<int>((count + divisor - 1) / divisor);
}

Kernels kernels_for([[maybe_unused]] CpuTarget target) {
#ifdef SCANLIGHT_HAS_AVX512
  if (target == CpuTarget::avx512) return avx512::kernels();
#endif
#ifdef SCANLIGHT_HAS_AVX2
  if (target == CpuTarget::avx2) return avx2::kernels();
#endif
#ifdef SCANLIGHT_HAS_SSE4
  if (target == CpuTarget::sse4) return sse4::kernels();
#endif
#ifdef SCANLIGHT_HAS_NEON
  if (target == CpuTarget::neon) return neon::kernels();
#endif
#ifdef SCANLIGHT_HAS_WASM
  if (target == CpuTarget::wasm) return wasm::kernels();
#endif
  return plain::kernels();
}

/// Opaque surfaces go near to far. So do cut-outs, but after them, as each of their fragments that
/// is not hidden yet costs a texel. Then layers go far to near, and last come the lines on top,
/// ending with the first object's.
std::uint64_t drawing_order(const VisibleCluster& cluster, const Draw& draw) {
  const auto in_stage = [](std::uint64_t stage, std::uint32_t order) {
    return stage << 32 | order;
  };
  if (draw.on_top) return in_stage(3, ~draw.index);
  const std::uint32_t far_to_near = far_to_near_key(cluster.middle);
  if (draw.pass == Pass::layer) return in_stage(2, far_to_near);
  return in_stage(draw.pass == Pass::cutout ? 1 : 0, ~far_to_near);
}

}  // namespace

TiledDriver::TiledDriver(CpuTarget target, int threads)
    : kernels_{kernels_for(target)}, pool_{threads}, workers_(threads), queue_{threads} {
  for (Worker& worker : workers_) worker.renderer = kernels_.make_tile_renderer();
}

void TiledDriver::pose(const Scene& scene) {
  shapes_.assign(scene.objects.size(), nullptr);
  skinned_.clear();
  for (std::size_t object = 0; object < scene.objects.size(); ++object) {
    if (!scene.objects[object].joints.empty()) skinned_.push_back(object);
  }
  if (posed_.size() < skinned_.size()) posed_.resize(skinned_.size());
  pool_.for_each(static_cast<int>(skinned_.size()), [&](int index, int) {
    const Object& object = scene.objects[skinned_[index]];
    shapes_[skinned_[index]] = kernels_.pose_shape(object, is_flat(scene, object), posed_[index]);
  });
}

FrameStats TiledDriver::render(const Scene& scene, const View& view, Target target) {
  for (Worker& worker : workers_) worker.stats = {};
  prepare_objects(scene, view);
  cull_clusters(view);
  choose_tiles(view);
  pool_.for_each(tile_rows_, [&](int row, int) { list_clusters(row); });

  queue_.deal(tile_columns_, tile_rows_, [&](int tile) { return lists_[tile].size(); });
  pairing_.start_frame();
  const FrameData data{view, draws_.all(), surfaces_.data(), target, pairing_};
  pool_.for_each(std::min(pool_.size(), tile_columns_ * tile_rows_), [&](int, int thread) {
    queue_.drain(thread, [&](int tile) { render_tile(data, tile, workers_[thread]); });
  });

  share_room();

  FrameStats stats;
  for (const Worker& worker : workers_) stats += worker.stats;
  return stats;
}

void TiledDriver::prepare_objects(const Scene& scene, const View& view) {
  const std::size_t objects = scene.objects.size();
  draws_.resize(scene);
  surfaces_.resize(draws_.all().size() * floats_per_surface);
  cluster_ends_.resize(draws_.all().size());

  pool_.for_each(divide_rounding_up(objects, objects_per_task), [&](int task, int thread) {
    const std::size_t first = task * objects_per_task;
    for (std::size_t object = first; object < std::min(first + objects_per_task, objects);
         ++object) {
      workers_[thread].stats.triangles += scene.objects[object].mesh.triangle_count();
      for (Draw& draw : draws_.make(scene, view, object, shapes_[object])) {
        const std::size_t index = &draw - draws_.all().data();
        cluster_ends_[index] = draw.mesh == nullptr ? 0 : draw.mesh->clusters.size();
        if (draw.mesh == nullptr) continue;
        plain::choose_varyings(draw);
        std::memcpy(&surfaces_[index * floats_per_surface], &draw.surface, sizeof(SurfaceQuads));
      }
    }
  });
  std::partial_sum(cluster_ends_.begin(), cluster_ends_.end(), cluster_ends_.begin());
}

void TiledDriver::cull_clusters(const View& view) {
  const std::size_t total = cluster_ends_.empty() ? 0 : cluster_ends_.back();
  if (clusters_.size() < total) clusters_.resize(total);
  groups_.resize(divide_rounding_up(total, clusters_per_task));

  pool_.for_each(static_cast<int>(groups_.size()), [&](int task, int) {
    std::size_t next = task * clusters_per_task;
    const std::size_t end = std::min(next + clusters_per_task, total);
    VisibleCluster* out = &clusters_[next];
    ClusterGroup group{0, view.height, 0};
    auto draw_end = std::upper_bound(cluster_ends_.begin(), cluster_ends_.end(), next);
    for (; next < end; ++draw_end) {
      if (*draw_end == next) continue;
      const Draw& draw = draws_.all()[draw_end - cluster_ends_.begin()];
      const std::size_t first = draw.mesh->clusters.size() - (*draw_end - next);
      const std::size_t count = std::min(*draw_end, end) - next;
      const Range range{static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count)};
      group.visible += kernels_.cull_clusters(view, draw, range, out + group.visible);
      next += count;
    }
    for (const VisibleCluster& cluster : std::span{out, out + group.visible}) {
      group.top = std::min(group.top, cluster.rect.top);
      group.bottom = std::max(group.bottom, cluster.rect.bottom);
    }
    groups_[task] = group;
  });
}

/// Large tiles repeat the least work at their borders, but every thread needs several.
void TiledDriver::choose_tiles(const View& view) {
  const int width_step = tile_width_step * view.supersampling;
  const int height_step = tile_height_step * view.supersampling;
  for (int width = max_tile_width, height = max_tile_height;;) {
    tile_width_ = std::max(width / width_step, 1) * width_step;
    tile_height_ = height / height_step * height_step;
    tile_columns_ = divide_rounding_up(view.width, tile_width_);
    tile_rows_ = divide_rounding_up(view.height, tile_height_);
    if (tile_columns_ * tile_rows_ >= 12 * pool_.size() || width <= 64) break;
    (width > 2 * height ? width : height) /= 2;
  }
  lists_.resize(std::max(lists_.size(), static_cast<std::size_t>(tile_columns_) * tile_rows_));
}

void TiledDriver::list_clusters(int tile_row) {
  const int top = tile_row * tile_height_;
  const int bottom = top + tile_height_;
  const std::span lists =
      std::span{lists_}.subspan(static_cast<std::size_t>(tile_row) * tile_columns_, tile_columns_);
  for (std::vector<Listed>& list : lists) list.clear();

  for (std::size_t i = 0; i < groups_.size(); ++i) {
    if (groups_[i].top >= bottom || groups_[i].bottom <= top) continue;
    for (VisibleCluster& cluster :
         std::span{clusters_}.subspan(i * clusters_per_task, groups_[i].visible)) {
      if (cluster.rect.top >= bottom || cluster.rect.bottom <= top) continue;
      const Listed listed{drawing_order(cluster, draws_.all()[cluster.draw]), &cluster};
      for (int column = cluster.rect.left / tile_width_; column * tile_width_ < cluster.rect.right;
           ++column) {
        lists[column].push_back(listed);
      }
    }
  }
}

/// Any thread may get the busiest tile next time. If all have room for it, the same scene again
/// allocates nothing.
void TiledDriver::share_room() {
  Room most;
  std::size_t longest_list = 0;
  for (const Worker& worker : workers_) {
    longest_list = std::max(longest_list, worker.in_order.capacity());
    const Room room = worker.renderer->room();
    most = {std::max(most.record_floats, room.record_floats),
            std::max(most.layers_in_a_row, room.layers_in_a_row)};
  }
  for (Worker& worker : workers_) {
    worker.renderer->reserve(most);
    worker.in_order.reserve(longest_list);
  }
}

void TiledDriver::render_tile(const FrameData& frame, int tile, Worker& worker) {
  std::vector<Listed>& list = lists_[tile];
  std::sort(list.begin(), list.end(),
            [](const Listed& a, const Listed& b) { return a.order < b.order; });
  worker.in_order.clear();
  for (const Listed& listed : list) worker.in_order.push_back(listed.cluster);

  const int left = tile % tile_columns_ * tile_width_;
  const int top = tile / tile_columns_ * tile_height_;
  const Rect rect = overlap({left, top, left + tile_width_, top + tile_height_},
                            {0, 0, frame.view.width, frame.view.height});
  worker.stats += worker.renderer->render(frame, rect, worker.in_order);
}

}  // namespace scanlight
