#include "prepared/map_pairs.hpp"

#include <algorithm>
#include <array>

#include "prepared/mip_chain.hpp"

namespace scanlight {
namespace {

constexpr std::ptrdiff_t texels_per_frame = 1 << 20;

/// A larger pair's copy would take more memory than its speed is worth.
constexpr int most_texels = 2048 * 2048;

struct Copy {
  std::atomic<const MapPairs*> second = nullptr;  ///< Null while this place is free.
  std::atomic<const int*> finished = nullptr;
  std::uint64_t first_frame = 0;
  std::size_t texels_done = 0;
  LargeArray texels;

  void go_on(const LargeArray& a, const LargeArray& b, std::size_t allowed) {
    if (texels_done == 0) texels = LargeArray{2 * a.size()};
    const std::size_t end = std::min(texels_done + allowed, a.size());
    int* out = texels.data();
    for (std::size_t i = texels_done; i < end; ++i) {
      out[2 * i] = a.data()[i];
      out[2 * i + 1] = b.data()[i];
    }
    texels_done = end;
    if (end == a.size()) finished = out;
  }

  void free() {
    finished = nullptr;
    texels_done = 0;
    texels = {};
    second = nullptr;
  }
};

}  // namespace

/// An image comes first in at most two copies, so that trying every colour map with every normal
/// map can't multiply the memory without end.
struct MapPairs::Copies {
  std::mutex mutex;
  std::array<Copy, 2> places;

  Copy* with(const MapPairs* second) {
    for (Copy& copy : places) {
      if (copy.second == second) return &copy;
    }
    return nullptr;
  }
};

void PairingBudget::start_frame() {
  static std::atomic<std::uint64_t> frames = 0;
  frame_ = ++frames;
  texels_left_ = texels_per_frame;
}

MapPairs::MapPairs() : as_first_{std::make_shared<Copies>()} {}

MapPairs::~MapPairs() {
  for (const std::weak_ptr<Copies>& weak : as_second_) {
    const std::shared_ptr<Copies> copies = weak.lock();
    if (!copies) continue;
    const std::lock_guard lock{copies->mutex};
    for (Copy& copy : copies->places) {
      if (copy.second == this) copy.free();
    }
  }
}

const int* MapPairs::interleave(const MipChain& first, const MipChain& second,
                                PairingBudget& budget) {
  if (first.width * first.height > most_texels) return nullptr;
  Copies& copies = *first.pairs.as_first_;
  Copy* copy = copies.with(&second.pairs);
  if (copy != nullptr && copy->finished != nullptr) return copy->finished;

  // Sampling the two apart gives the same bytes, so there is never a reason to wait.
  const std::unique_lock lock{copies.mutex, std::try_to_lock};
  if (!lock) return nullptr;
  copy = copies.with(&second.pairs);
  if (copy == nullptr) {
    copy = copies.with(nullptr);
    if (copy == nullptr) return nullptr;
    const std::lock_guard second_lock{second.pairs.as_second_mutex_};
    std::erase_if(second.pairs.as_second_, [](const auto& weak) { return weak.expired(); });
    second.pairs.as_second_.push_back(first.pairs.as_first_);
    copy->first_frame = budget.frame_;
    copy->second = &second.pairs;
  }

  if (copy->first_frame == budget.frame_) return nullptr;
  const auto needed = static_cast<std::ptrdiff_t>(first.texels.size() - copy->texels_done);
  const std::ptrdiff_t allowed = std::min(budget.texels_left_.fetch_sub(needed), needed);
  if (allowed > 0) copy->go_on(first.texels, second.texels, allowed);
  return copy->finished;
}

}  // namespace scanlight
