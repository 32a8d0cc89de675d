#pragma once

// Keeps the viewer supplied with a model: loads in the background, and again when any of its
// files is saved.

#include <future>
#include <memory>

#include "file_watch.hpp"
#include "settings/settings.hpp"

namespace viewer {

class ModelSource {
 public:
  /// Abandons any load that is under way, without waiting for it.
  void start(const Settings& settings);

  [[nodiscard]] bool loading() const { return model_.valid(); }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] float progress() const { return *progress_; }

  /// The model, once it is ready. Throws if the load failed. Waits a moment, so that a caller's
  /// loop neither spins nor lags.
  std::optional<sl::Model> take();

  /// Starts looking out for changes to the files of the model that was last taken.
  void watch() { files_.after_load(loaded_files_); }

  /// True once one of the watched files has been saved, or a missing one has appeared.
  bool was_saved() { return !loading() && files_.was_saved(); }

 private:
  std::filesystem::path path_;
  std::shared_ptr<std::atomic<float>> progress_;
  std::future<sl::Model> model_;
  sl::ModelFiles loaded_files_;
  FileWatch files_;
};

}  // namespace viewer
