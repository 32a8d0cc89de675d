#pragma once

// All that the flags can ask for: the settings of a view, and what to do in place of a window.

#include <filesystem>
#include <optional>

#include "settings/settings.hpp"

namespace command {

struct CompareOptions {
  std::filesystem::path picture, difference;
  int tolerance = 2;
  float allowed_percent = 0;
};

struct Options {
  viewer::Settings settings;
  std::filesystem::path output;
  int bench_frames = 0;
  int frames = 0;
  bool stats = false;
  bool size_given = false;
  std::optional<glm::ivec2> explain, break_at;
  bool json = false;
  CompareOptions compare;

  [[nodiscard]] bool needs_window() const {
    return output.empty() && bench_frames == 0 && !stats && !explain && !break_at &&
           compare.picture.empty();
  }
};

/// Flags can be fine alone and senseless together. Throws Error if so, before any file is read.
void check_together(const Options& options);

}  // namespace command
