#include "model_source.hpp"

#include <thread>
#include <utility>

namespace viewer {

ModelSource::Stamp ModelSource::stamp_of(const std::filesystem::path& path) {
  std::error_code ignored;
  return {std::filesystem::last_write_time(path, ignored),
          std::filesystem::file_size(path, ignored)};
}

void ModelSource::start(const Settings& settings) {
  path_ = settings.model;
  at_start_ = stamp_of(path_);
  progress_ = std::make_shared<std::atomic<float>>(0);
  Settings own = settings;
  own.load.progress = [progress = progress_](float share) { *progress = share; };
  std::packaged_task<sl::Model()> task{[own = std::move(own)] { return load(own); }};
  model_ = task.get_future();
  std::thread{std::move(task)}.detach();
}

std::optional<sl::Model> ModelSource::take() {
  if (model_.wait_for(std::chrono::milliseconds{10}) != std::future_status::ready)
    return std::nullopt;
  return model_.get();
}

void ModelSource::watch() {
  watched_ = path_;
  loaded_ = last_seen_ = at_start_;
}

bool ModelSource::was_saved() {
  if (watched_.empty() || loading()) return false;
  const Stamp now = stamp_of(watched_);
  const bool settled = std::exchange(last_seen_, now) == now;
  return settled && std::exchange(loaded_, now) != now;
}

}  // namespace viewer
