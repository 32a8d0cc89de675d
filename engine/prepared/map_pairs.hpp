#pragma once

// Two maps of one size, copied into one array with their texels in turn: a, b, a, b. One load then
// brings two texels of both, and one cache line does the work of two.
//
// A copy belongs to its two images and not to a material, since games make their materials anew
// each frame. It is freed as soon as either image is.

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

namespace scanlight {

struct MipChain;

/// How much copying one frame may do, so that no frame stalls for it.
class PairingBudget {
 public:
  void start_frame();

 private:
  friend class MapPairs;
  std::uint64_t frame_ = 0;  // differs from that of any other frame, of any renderer
  std::atomic<std::ptrdiff_t> texels_left_ = 0;
};

/// One image's part in interleaved copies. Any number of threads may use it at once.
class MapPairs {
 public:
  MapPairs();
  ~MapPairs();
  MapPairs(const MapPairs&) = delete;
  MapPairs& operator=(const MapPairs&) = delete;

  /// The interleaved texels of two chains of the same size, or null while there is no such copy.
  /// A copy is begun in the second frame that asks for it, as an image that lasts only one frame
  /// would never repay it.
  [[nodiscard]] static const int* interleave(const MipChain& first, const MipChain& second,
                                             PairingBudget& budget);

 private:
  struct Copies;

  std::shared_ptr<Copies> as_first_;
  std::mutex as_second_mutex_;
  std::vector<std::weak_ptr<Copies>> as_second_;
};

}  // namespace scanlight
