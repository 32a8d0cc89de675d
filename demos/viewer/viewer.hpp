#pragma once

#include "settings/settings.hpp"

namespace viewer {

/// Shows the model in a window until that is closed. Throws Error if there is no display, or if the
/// first model can't be loaded.
void run_viewer(const Settings& settings);

}  // namespace viewer
