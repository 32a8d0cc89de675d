#pragma once

#include <deque>
#include <functional>
#include <scanlight/cpu_target.hpp>

#include "pipeline/view.hpp"

namespace scanlight {

/// The depths that each shadow-casting light sees. They are drawn anew for every frame.
class ShadowMaps {
 public:
  /// Draws the scene's depths, as this view sees them, into width * height floats.
  using DepthPass = std::function<void(const View& view, float* depths)>;

  /// Draws a map for each of the scene's lights that casts shadows, and points the view's lights at
  /// them.
  void draw(const Scene& scene, View& view, const DepthPass& draw_depths);

 private:
  std::deque<ShadowMap> maps_;
  View light_view_;
};

/// A view with its shadows, for the tools that look at one frame once.
struct LoneView : View {
  LoneView(const Scene& scene, glm::ivec2 frame_size, CpuTarget target);
  LoneView(const LoneView&) = delete;
  LoneView& operator=(const LoneView&) = delete;
  ~LoneView() = default;

  ShadowMaps shadow_maps;
};

}  // namespace scanlight
