#pragma once

#include <optional>
#include <scanlight/cpu_target.hpp>

#include "frame/shadow_maps.hpp"
#include "tiled/tiled_driver.hpp"

namespace scanlight {

/// A view with its shadows, for the tools that look at one frame once.
struct ShadowedView : View {
  ShadowedView(const Scene& scene, glm::ivec2 frame_size, CpuTarget target) {
    set(scene, frame_size.x, frame_size.y);
    std::optional<TiledDriver> driver;
    shadow_maps.draw(scene, *this, [&](const View& light_view, float* depths) {
      if (!driver)
        driver.emplace(target == CpuTarget::best ? supported_targets().front() : target, 1)
            .pose(scene);
      driver->render(scene, light_view, {{}, depths});
    });
  }
  ShadowedView(const ShadowedView&) = delete;
  ShadowedView& operator=(const ShadowedView&) = delete;
  ~ShadowedView() = default;

  ShadowMaps shadow_maps;
};

}  // namespace scanlight
