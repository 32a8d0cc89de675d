#include "support/thread_pool.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "support/cpu_quota.hpp"

#ifdef __linux__
#include <sched.h>
#endif

namespace scanlight {
namespace {

int allowed_cores() {
#ifdef __linux__
  // A container or `taskset` may allow fewer cores than the machine has.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return static_cast<int>(std::thread::hardware_concurrency());
}

}  // namespace

int default_thread_count() {
  constexpr int most_threads = 256;
  // Threads beyond the quota would use it up early, and all be stopped in the middle of a frame.
  static const int quota = cpu_quota("/").value_or(most_threads);
  return std::clamp(std::min(allowed_cores(), quota), 1, most_threads);
}

ThreadPool::ThreadPool(int threads) {
  try {
    for (int thread = 1; thread < threads; ++thread)
      workers_.emplace_back(&ThreadPool::work, this, thread);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): `size` tells how many
    // The system has no more threads to give. Most web pages have none at all.
  } catch (...) {
    stop();
    throw;
  }
}

ThreadPool::~ThreadPool() { stop(); }

void ThreadPool::stop() {
  stopping_ = true;
  ++round_;
  for_work_.wake_all();
  for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::run(int count, const void* context, Function function) {
  function_ = function;
  context_ = context;
  count_ = count;
  unfinished_ = count;
  unclaimed_ = count;
  if (count > 1) {
    ++round_;
    for_work_.wake_all();
  }
  take_tasks(0);
  for_the_end_.wait_until([&] { return unfinished_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::work(int thread) {
  for (std::uint32_t seen = 0;;) {
    for_work_.wait_until([&] { return round_ != seen; });
    seen = round_;
    if (stopping_) return;
    take_tasks(thread);
  }
}

void ThreadPool::take_tasks(int thread) {
  // A thread that comes late draws a ticket of zero or less, and touches nothing else.
  for (int ticket = unclaimed_--; ticket > 0; ticket = unclaimed_--) {
    const int index = count_ - ticket;
    try {
      function_(context_, index, thread);
    } catch (...) {
      const std::lock_guard lock{failure_mutex_};
      if (!failure_ || index < failed_index_) {
        failure_ = std::current_exception();
        failed_index_ = index;
      }
    }
    if (--unfinished_ == 0) for_the_end_.wake_all();
  }
}

}  // namespace scanlight
