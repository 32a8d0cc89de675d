#pragma once

#include <filesystem>
#include <optional>

namespace viewer {

/// Asks the user for a model to open. Windows and browsers have a dialog for that, and SDL offers
/// none, so elsewhere it is made with Dear ImGui.
class Chooser {
 public:
  /// A browser shows the program only the files that were chosen. So a model's textures have to be
  /// chosen too, or the whole of its folder.
  enum class Kind { files, folder };

  void ask(Kind kind) { asked_ = kind; }

  /// The user's answer, once. Call it while Dear ImGui is laying out a frame.
  [[nodiscard]] std::optional<std::filesystem::path> take();

 private:
  std::optional<Kind> asked_;
  std::filesystem::path folder_;  // where the user last looked
};

}  // namespace viewer
