#pragma once

// A picture is one pane or, with `side_by_side`, four: a quarter for each mode.

#include <functional>

#include "settings/settings.hpp"

namespace viewer {

/// Calls `draw` for each pane, with the scene set to that pane's mode.
void for_each_pane(bool side_by_side, sl::Scene& scene, sl::FrameView frame,
                   const std::function<void(sl::FrameView pane)>& draw);

/// Draws them all.
sl::FrameStats render_panes(bool side_by_side, sl::Renderer& renderer, sl::Scene& scene,
                            sl::FrameView frame);

/// One pixel of the picture, in terms of its pane alone.
struct PanePixel {
  Settings settings;
  sl::Scene scene;
  glm::ivec2 pixel;

  [[nodiscard]] sl::PixelStory explain() const;
};

[[nodiscard]] PanePixel pane_pixel_at(Settings settings, sl::Scene scene, glm::ivec2 pixel);

}  // namespace viewer
