#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "support/waiting_room.hpp"

namespace scanlight {

/// Runs numbered tasks on several threads, the caller's among them.
///
/// Threads take tasks from a shared counter and the caller waits for the tasks, not the threads, so
/// a thread that the system has set aside holds nobody up unless it is in the middle of one.
class ThreadPool {
 public:
  /// It makes do with fewer threads if the system refuses more.
  explicit ThreadPool(int threads);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  [[nodiscard]] int size() const { return static_cast<int>(workers_.size()) + 1; }

  /// Calls task(index, thread) for each index below `count`. Rethrows the exception of the lowest
  /// index that threw.
  template <class Task>
  void for_each(int count, const Task& task) {
    run(count, &task, [](const void* context, int index, int thread) {
      (*static_cast<const Task*>(context))(index, thread);
    });
  }

  /// Calls task(index) for each index below `count`, for tasks too small to hand out one by one.
  template <class Task>
  void for_each_small(std::size_t count, const Task& task) {
    constexpr std::size_t batch = 4096;
    for_each(static_cast<int>((count + batch - 1) / batch), [&](int number, int) {
      const std::size_t first = number * batch;
      for (std::size_t index = first; index < std::min(first + batch, count); ++index) task(index);
    });
  }

 private:
  using Function = void (*)(const void* context, int index, int thread);

  void run(int count, const void* context, Function function);
  void work(int thread);
  void take_tasks(int thread);
  void stop();

  // Written only while no task is unclaimed or running.
  Function function_ = nullptr;
  const void* context_ = nullptr;
  int count_ = 0;

  alignas(64) std::atomic<int> unclaimed_{0};
  alignas(64) std::atomic<int> unfinished_{0};
  alignas(64) std::atomic<std::uint32_t> round_{0};
  std::atomic<bool> stopping_{false};
  WaitingRoom for_work_, for_the_end_;

  std::mutex failure_mutex_;
  std::exception_ptr failure_;
  int failed_index_ = 0;
  std::vector<std::thread> workers_;
};

/// One for each core that this process may run on, or fewer if a container's quota says so.
[[nodiscard]] int default_thread_count();

}  // namespace scanlight
