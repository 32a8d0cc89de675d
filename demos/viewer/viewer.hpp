#pragma once

#include "settings/settings.hpp"

namespace viewer {

/// Shows the model in a window until that is closed, at first with these messages. Throws Error if
/// there is no display or, on a desktop, if the first model can't be loaded.
void run_viewer(const Settings& settings, const std::vector<std::string>& messages = {});

}  // namespace viewer
