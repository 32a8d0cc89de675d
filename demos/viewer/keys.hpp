#pragma once

// The keys that change how the picture is drawn, and the list of all keys.

#include <scanlight/window.hpp>

#include "settings.hpp"

namespace viewer {

/// Returns whether any of them was pressed.
bool apply_setting_keys(const sl::Window& window, const sl::Model& model, Settings& settings);

/// These need the model to be made again. Returns whether the angle changed.
bool apply_crease_keys(const sl::Window& window, sl::MeshOptions& options);

[[nodiscard]] std::vector<std::pair<std::string, std::string>> key_list();

}  // namespace viewer
