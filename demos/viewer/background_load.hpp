#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <memory>
#include <thread>

#include "settings.hpp"

namespace viewer {

/// A model that is being loaded on another thread. Dropping it doesn't wait for the thread.
class BackgroundLoad {
 public:
  explicit BackgroundLoad(Settings settings) : path_{settings.model} {
    settings.load.progress = [progress = progress_](float share) { *progress = share; };
    std::packaged_task<sl::Model()> task{
        [settings = std::move(settings)] { return load(settings); }};
    model_ = task.get_future();
    std::thread{std::move(task)}.detach();
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] float progress() const { return *progress_; }

  /// Waits a moment, so that a caller's loop neither spins nor lags.
  [[nodiscard]] bool finished() const {
    return model_.wait_for(std::chrono::milliseconds{10}) == std::future_status::ready;
  }

  /// Throws if the load failed.
  sl::Model take() { return model_.get(); }

 private:
  std::filesystem::path path_;
  std::shared_ptr<std::atomic<float>> progress_ = std::make_shared<std::atomic<float>>(0);
  std::future<sl::Model> model_;
};

}  // namespace viewer
