#include "settings/side_by_side.hpp"

#include "settings/names.hpp"

namespace viewer {

void for_each_pane(bool side_by_side, sl::Scene& scene, sl::FrameView frame,
                   const std::function<void(sl::FrameView pane)>& draw) {
  if (!side_by_side) {
    draw(frame);
    return;
  }
  // These are left over if the size is odd.
  sl::fill_rectangle(frame, {frame.width - 1, 0, 1, frame.height}, scene.background);
  sl::fill_rectangle(frame, {0, frame.height - 1, frame.width, 1}, scene.background);
  const glm::ivec2 half{frame.width / 2, frame.height / 2};
  const sl::Shading own = scene.shading;
  for (int i = 0; i < 4; ++i) {
    scene.shading = shading_names[i].second;
    draw(sl::subframe(frame, {i % 2 * half.x, i / 2 * half.y, half.x, half.y}));
  }
  scene.shading = own;
}

sl::FrameStats render_panes(bool side_by_side, sl::Renderer& renderer, sl::Scene& scene,
                            sl::FrameView frame) {
  sl::FrameStats stats;
  for_each_pane(side_by_side, scene, frame,
                [&](sl::FrameView pane) { stats += renderer.render(scene, pane); });
  return stats;
}

sl::PixelStory PanePixel::explain() const {
  return sl::explain_pixel(scene, settings.size, pixel, settings.renderer.target);
}

PanePixel pane_pixel_at(Settings settings, sl::Scene scene, glm::ivec2 pixel) {
  if (std::exchange(settings.side_by_side, false)) {
    settings.size = glm::max(settings.size / 2, 1);
    const glm::ivec2 quarter = glm::min(pixel / settings.size, 1);
    scene.shading = settings.scene.shading = shading_names[quarter.y * 2 + quarter.x].second;
    pixel = glm::min(pixel - quarter * settings.size, settings.size - 1);
  }
  return {std::move(settings), std::move(scene), pixel};
}

}  // namespace viewer
