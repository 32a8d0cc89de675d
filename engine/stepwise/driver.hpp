#pragma once

#include <scanlight/overlay.hpp>
#include <scanlight/renderer.hpp>

#include "stepwise/scene_draws.hpp"
#include "stepwise/watcher.hpp"

SCANLIGHT_BEGIN_TARGET

/// Draws the part of the view that is in `area`, counted in pixels, into a frame of the area's
/// size. `watcher` may be null.
FrameStats render_stepwise(const Scene& scene, const View& view, const SceneDraws& draws,
                           Rectangle area, Target target, Watcher* watcher);

SCANLIGHT_END_TARGET
