#pragma once

// Keeps the viewer supplied with a model: loads in the background, and again when its file is
// saved.

#include <future>
#include <memory>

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

  /// Starts looking out for changes to the file that was last loaded.
  void watch();

  /// True once the watched file has changed and then stayed the same for one more call.
  bool was_saved();

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  static Stamp stamp_of(const std::filesystem::path& path);

  std::filesystem::path path_, watched_;
  std::shared_ptr<std::atomic<float>> progress_;
  std::future<sl::Model> model_;
  Stamp at_start_, loaded_, last_seen_;
};

}  // namespace viewer
