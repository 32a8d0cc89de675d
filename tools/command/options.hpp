#pragma once

#include <filesystem>
#include <variant>

#include "viewer/settings.hpp"

namespace command {

inline constexpr int exit_done = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_usage = 2;
inline constexpr int exit_different = 3;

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

/// The options; or, once help or an error has been printed, the status to exit with.
[[nodiscard]] std::variant<Options, int> parse_options(int argc, const char* const* argv);

}  // namespace command
