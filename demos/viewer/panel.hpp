#pragma once

#include "settings/settings.hpp"

namespace viewer {

/// The panel for the lights and the material, from `top` down. Returns whether it changed the
/// settings.
bool lay_out_panel(Settings& settings, const sl::Camera& camera, int& selected_light, float top);

}  // namespace viewer
