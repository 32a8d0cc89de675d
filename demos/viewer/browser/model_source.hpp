#pragma once

// Keeps the viewer supplied with a model, in a browser. A worker reads the files. What it sends is
// prepared here, a little in each frame, so that the page goes on drawing.

#include <chrono>
#include <memory>

#include "io/containment/budget.hpp"
#include "io/preparation.hpp"
#include "settings/settings.hpp"

namespace viewer {

class ModelSource {
 public:
  /// Abandons any load that is under way.
  void start(const Settings& settings);

  [[nodiscard]] bool loading() const { return load_ != nullptr; }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] float progress() const;

  /// The model, once it is ready. Throws if the load failed.
  std::optional<sl::Model> take();

  /// A browser doesn't say when a file is saved.
  static void watch() {}
  static bool was_saved() { return false; }

 private:
  using Clock = std::chrono::steady_clock;

  struct Load {
    sl::MeshOptions options;
    std::string name;
    std::optional<sl::Preparation> preparation;
    std::size_t textures_made = 0, meshes_made = 0;
    std::optional<sl::Budget> budget;  ///< From when the reader has started.
    std::chrono::duration<double> time_used{0};
    Clock::time_point last_look = Clock::now();
  };

  [[nodiscard]] std::optional<sl::Model> carry_on();
  bool take_message();
  void stop();

  std::filesystem::path path_;
  std::unique_ptr<Load> load_;
};

}  // namespace viewer
