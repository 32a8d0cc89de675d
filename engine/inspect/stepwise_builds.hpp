#pragma once

#include <scanlight/explain.hpp>
#include <scanlight/renderer.hpp>

#include "frame/view.hpp"

namespace scanlight {

/// The stepwise driver and its watchers are built twice, so that they can round as the chosen CPU
/// target does.
struct Stepwise {
  FrameStats (*render)(const Scene& scene, const View& view, Target target);
  PixelStory (*explain)(const Scene& scene, const View& view, glm::ivec2 pixel);
  /// Returns whether it stopped.
  bool (*stop_at)(const Scene& scene, const View& view, glm::ivec2 pixel);
};

// clang-format off
namespace fused { Stepwise stepwise(); }
namespace unfused { Stepwise stepwise(); }
// clang-format on

[[nodiscard]] Stepwise stepwise_for(CpuTarget target);

}  // namespace scanlight
