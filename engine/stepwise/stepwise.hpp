#pragma once

#include <scanlight/renderer.hpp>

#include "pipeline/view.hpp"

// The stepwise driver is built twice, so that it can round as the chosen CPU target does.

namespace scanlight::fused {
FrameStats render_stepwise(const Scene& scene, const View& view, FrameView frame);
}

namespace scanlight::plain {
FrameStats render_stepwise(const Scene& scene, const View& view, FrameView frame);
}
