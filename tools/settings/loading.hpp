#pragma once

#include "settings/settings.hpp"

namespace viewer {

/// The file, the model in it if that is a zip, or the built-in scene.
[[nodiscard]] sl::Model load(const Settings& settings);

}  // namespace viewer
