#pragma once

// The viewer's jobs that a desktop and a browser do differently. Each has a folder, which holds its
// ModelSource and its Chooser too.

#include "settings/settings.hpp"

namespace viewer::host {

/// Returns what to tell the user. Throws Error if the picture can't be saved.
[[nodiscard]] std::string save_screenshot(const sl::Framebuffer& image);

/// Gives the user a way back to this view: a command line, or a link. Returns what to tell them.
[[nodiscard]] std::string share_view(const Settings& settings, const sl::Camera& camera);

/// Is told whenever the view may have changed.
void follow_view(const Settings& settings, const sl::Camera& camera);

}  // namespace viewer::host
