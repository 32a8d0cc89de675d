#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

namespace scanlight {

/// Where threads wait for some atomic variables to change.
///
/// std::atomic's own `wait` would do, but with MinGW's GCC 12 it can miss a change and sleep for
/// ever, and in a browser it only looks now and then, up to 8 ms apart.
class WaitingRoom {
 public:
  template <class Condition>
  void wait_until(const Condition& condition) {
    // Waking a thread takes longer than the gap between a frame's phases, so watch briefly first.
    using Clock = std::chrono::steady_clock;
    const Clock::time_point deadline = Clock::now() + std::chrono::microseconds{100};
    while (!condition()) {
      if (Clock::now() < deadline) continue;
      std::unique_lock lock{mutex_};
      ++sleepers_;
      changed_.wait(lock, condition);
      --sleepers_;
    }
  }

  /// Call after the change. It costs one read if nobody is asleep.
  void wake_all() {
    if (sleepers_ == 0) return;
    // A thread that has counted itself holds the lock until it is asleep, and so can be woken.
    {
      const std::lock_guard lock{mutex_};
    }
    changed_.notify_all();
  }

 private:
  std::atomic<int> sleepers_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace scanlight
