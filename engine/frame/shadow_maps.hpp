#pragma once

#include <functional>
#include <vector>

#include "frame/shadow_fit.hpp"
#include "frame/view.hpp"

namespace scanlight {

/// The depths that each shadow-casting light sees. They are drawn anew for every frame.
class ShadowMaps {
 public:
  /// Draws the scene's depths, as this view sees them, into width * height floats.
  using DepthPass = std::function<void(const View& view, float* depths)>;

  /// Draws the maps of each of the scene's lights that casts shadows, and points the view's lights
  /// at them.
  void draw(const Scene& scene, View& view, const DepthPass& draw_depths);

 private:
  std::vector<std::vector<ShadowMap>> maps_;  // for each light that casts shadows
  ShadowFitter fitter_;
  View light_view_;
};

}  // namespace scanlight
