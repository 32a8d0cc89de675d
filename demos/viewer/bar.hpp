#pragma once

#include "chooser.hpp"
#include "settings/settings.hpp"

namespace viewer {

/// What came of the bar of buttons along the top.
struct Bar {
  int height = 0;  ///< In pixels. In a narrow window it takes several rows.
  bool changed_settings = false;
  bool wants_screenshot = false;
  std::optional<std::filesystem::path> model;  ///< To open. An empty path is the built-in scene.
};

[[nodiscard]] Bar lay_out_bar(Settings& settings, Chooser& chooser);

}  // namespace viewer
