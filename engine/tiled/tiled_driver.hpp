#pragma once

// The tiled driver. It runs the same stages as the stepwise one, and only decides what can be
// skipped, in what order, and on which thread. A frame has four phases, each spread over threads:
//
//   1. objects    make each object's draws, and drop the objects that are out of view
//   2. clusters   drop those that face away or are out of view; find where the rest can reach
//   3. tile rows  list the clusters that can reach each tile
//   4. tiles      draw the tile's clusters, near to far, then shade what is visible

#include <memory>
#include <vector>

#include "frame/draws.hpp"
#include "frame/skinning.hpp"
#include "support/thread_pool.hpp"
#include "tiled/kernels.hpp"
#include "tiled/tile_queue.hpp"

namespace scanlight {

class TiledDriver {
 public:
  TiledDriver(CpuTarget target, int threads);

  /// Fewer than were asked for, if the system would give no more.
  [[nodiscard]] int threads() const { return pool_.size(); }

  /// Skins the scene's objects, for every `render` of it that follows.
  void pose(const Scene& scene);

  FrameStats render(const Scene& scene, const View& view, Target target);

 private:
  /// A cluster in a tile's list.
  struct Listed {
    std::uint64_t order;
    VisibleCluster* cluster;
  };

  /// Up to `clusters_per_task` consecutive clusters of the frame, after culling.
  struct ClusterGroup {
    int visible;
    int top, bottom;
  };

  struct alignas(64) Worker {
    std::unique_ptr<TileRenderer> renderer;
    std::vector<VisibleCluster*> in_order;
    FrameStats stats;
  };

  void prepare_objects(const Scene& scene, const View& view);
  void cull_clusters(const View& view);
  void choose_tiles(const View& view);
  void list_clusters(int tile_row);
  void render_tile(const FrameData& frame, int tile, Worker& worker);
  void share_room();

  Kernels kernels_;
  ThreadPool pool_;
  std::vector<Worker> workers_;

  std::vector<std::size_t> skinned_;  // the objects that have joints
  std::vector<PosedShape> posed_;     // for each of those
  std::vector<const Shape*> shapes_;  // for each object, null unless it is skinned
  Draws draws_;
  std::vector<float> surfaces_;
  std::vector<std::size_t> cluster_ends_;  // for each draw, the frame's clusters up to its last
  std::vector<VisibleCluster> clusters_;
  std::vector<ClusterGroup> groups_;

  int tile_width_ = 0, tile_height_ = 0;
  int tile_columns_ = 0, tile_rows_ = 0;
  std::vector<std::vector<Listed>> lists_;  // for each tile
  TileQueue queue_;
  PairingBudget pairing_;
};

}  // namespace scanlight
