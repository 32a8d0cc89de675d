#pragma once

// From settings back to the flags that give them.

#include "settings.hpp"

namespace viewer {

/// The arguments that reproduce a view, quoted for a POSIX shell.
[[nodiscard]] std::string arguments_for(const Settings& settings, const sl::Camera& camera);

/// Those of the flags that change how a picture is drawn, for the status line.
[[nodiscard]] std::string classroom_flags(const Settings& settings);

/// Stops an attached debugger at a pixel. Returns what to tell the user.
[[nodiscard]] std::string break_at(const sl::Scene& scene, const Settings& settings,
                                   glm::ivec2 pixel);

}  // namespace viewer
