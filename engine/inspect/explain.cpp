#include <scanlight/explain.hpp>

#include "inspect/debugger.hpp"
#include "inspect/shadowed_view.hpp"
#include "inspect/stepwise_builds.hpp"
#include "lanes/families.hpp"
#include "support/validation.hpp"

namespace scanlight {
namespace {

ShadowedView view_for(const Scene& scene, glm::ivec2 frame_size, glm::ivec2 pixel,
                      CpuTarget target) {
  require_size("the frame", frame_size.x, frame_size.y, 1);
  require_range("the pixel's x", pixel.x, 0, frame_size.x - 1);
  require_range("the pixel's y", pixel.y, 0, frame_size.y - 1);
  return {scene, frame_size, target};
}

}  // namespace

Stepwise stepwise_for(CpuTarget target) {
  if (target == CpuTarget::best) target = supported_targets().front();
  return fuses(target) ? fused::stepwise() : unfused::stepwise();
}

PixelStory explain_pixel(const Scene& scene, glm::ivec2 frame_size, glm::ivec2 pixel,
                         CpuTarget target) {
  return stepwise_for(target).explain(scene, view_for(scene, frame_size, pixel, target), pixel);
}

BreakResult break_at_pixel(const Scene& scene, glm::ivec2 frame_size, glm::ivec2 pixel,
                           CpuTarget target) {
  const ShadowedView view = view_for(scene, frame_size, pixel, target);
  if (!debugger_is_attached()) return BreakResult::no_debugger;
  return stepwise_for(target).stop_at(scene, view, pixel) ? BreakResult::stopped
                                                          : BreakResult::only_background;
}

}  // namespace scanlight
