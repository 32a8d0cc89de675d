#pragma once

#include <scanlight/shadow_cameras.hpp>
#include <span>
#include <vector>

#include "frame/shadow_casters.hpp"

namespace scanlight {

/// Chooses the cameras for lights' shadow maps. It reuses its memory.
class ShadowFitter {
 public:
  /// Call before fitting any of a scene's lights.
  void measure(const Scene& scene) { casters_.measure(scene); }

  /// The result is good until the next call.
  std::span<const ShadowCamera> fit(const Scene& scene, const Light& light, float aspect);

 private:
  void fit_spot(const Light& light, double degrees, const glm::dmat4& light_from_world);
  void fit_cascades(const Scene& scene, const Light& light, float aspect,
                    const glm::dmat4& light_from_world);

  ShadowCasters casters_;
  std::vector<ShadowCamera> cameras_;
};

}  // namespace scanlight
