#pragma once

// From a view back to the command line that gives it.

#include "settings/options.hpp"
#include "settings/side_by_side.hpp"

namespace viewer {

/// The options that reproduce a view.
[[nodiscard]] command::Options options_for(const Settings& settings, const sl::Camera& camera);

/// The same as arguments, quoted for this system's shell.
[[nodiscard]] std::string arguments_for(const Settings& settings, const sl::Camera& camera);

/// Those of the flags that change how a picture is drawn, for the status line.
[[nodiscard]] std::string status_line_flags(const Settings& settings);

/// Stops an attached debugger at a pixel. Returns what to tell the user.
[[nodiscard]] std::string break_at(const PanePixel& pane_pixel);

}  // namespace viewer
