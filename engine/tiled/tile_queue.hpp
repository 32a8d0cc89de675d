#pragma once

// Which thread draws which tile.
//
// A row of tiles belongs to the same thread in every frame, so its pixels stay in that core's
// caches. Between cores that share no cache, fetching a tile's pixels from their last owner takes
// longer than drawing a simple tile. A thread that has finished its own helps the others.

#include <algorithm>
#include <atomic>
#include <tuple>
#include <vector>

namespace scanlight {

class TileQueue {
 public:
  explicit TileQueue(int threads) : shares_(threads) {}

  /// Tiles are numbered row by row, and work_in(tile) is zero for an empty one.
  template <class Work>
  void deal(int columns, int rows, const Work& work_in) {
    for (Share& share : shares_) {
      share.tiles.clear();
      share.taken = 0;
    }
    for (int tile = 0; tile < columns * rows; ++tile)
      shares_[tile / columns % shares_.size()].tiles.push_back(tile);

    // Empty tiles go first, as they are not worth moving to another core. Then the busiest, so
    // that the threads finish together.
    const auto rank = [&](int tile) {
      return std::tuple{work_in(tile) == 0, work_in(tile), -tile};
    };
    for (Share& share : shares_) {
      std::sort(share.tiles.begin(), share.tiles.end(),
                [&](int a, int b) { return rank(a) > rank(b); });
    }
  }

  /// Calls draw(tile) until no thread has any left.
  template <class Draw>
  void drain(int thread, const Draw& draw) {
    for (std::size_t i = 0; i < shares_.size(); ++i) {
      Share& share = shares_[(thread + i) % shares_.size()];
      for (std::size_t next = share.taken++; next < share.tiles.size(); next = share.taken++)
        draw(share.tiles[next]);
    }
  }

 private:
  struct alignas(64) Share {
    std::vector<int> tiles;
    std::atomic<std::size_t> taken;
  };

  std::vector<Share> shares_;
};

}  // namespace scanlight
