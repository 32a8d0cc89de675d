#pragma once

// The keys that change how the picture is drawn, and the list of all keys.

#include <scanlight/window.hpp>

#include "settings/settings.hpp"

namespace viewer {

/// The viewer's keys that go by their label. They keep clear of those that move the camera.
[[nodiscard]] sl::Shortcuts make_shortcuts(const sl::Window& window);

/// Returns whether any of them was pressed.
bool apply_setting_keys(const sl::Window& window, const sl::Shortcuts& shortcuts,
                        const sl::Model& model, Settings& settings);

/// These need the model to be made again. Returns whether the angle changed.
bool apply_crease_keys(const sl::Shortcuts& shortcuts, sl::MeshOptions& options);

/// Each key, by the label that it has on the user's keyboard, and what it does.
[[nodiscard]] std::vector<std::pair<std::string, std::string>> key_list(
    const sl::Window& window, const sl::Shortcuts& shortcuts);

}  // namespace viewer
