#pragma once

#include <scanlight/explain.hpp>
#include <scanlight/renderer.hpp>

#include "pipeline/view.hpp"

namespace scanlight {

/// The stepwise driver is built twice, so that it can round as the chosen CPU target does.
struct Stepwise {
  FrameStats (*render)(const Scene& scene, const View& view, Target target);
  PixelStory (*explain)(const Scene& scene, const View& view, glm::ivec2 pixel);
  void (*stop_at)(const Scene& scene, const View& view, glm::ivec2 pixel,
                  std::size_t fragments_before);
};

// clang-format off
namespace fused { Stepwise stepwise(); }
namespace unfused { Stepwise stepwise(); }
// clang-format on

[[nodiscard]] Stepwise stepwise_for(CpuTarget target);

}  // namespace scanlight
