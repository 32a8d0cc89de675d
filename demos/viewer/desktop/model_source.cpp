#include "model_source.hpp"

#include <thread>
#include <utility>

#include "settings/loading.hpp"

namespace viewer {

void ModelSource::start(const Settings& settings) {
  path_ = settings.model;
  files_.before_load(path_);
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
  try {
    sl::Model model = model_.get();
    loaded_files_ = model.files();
    return model;
  } catch (const sl::Error&) {
    files_.after_failure(path_);
    throw;
  }
}

}  // namespace viewer
