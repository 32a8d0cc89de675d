#include <scanlight/explain.hpp>

#include "shadows/shadow_maps.hpp"
#include "stepwise/debugger.hpp"
#include "stepwise/stepwise.hpp"
#include "support/validation.hpp"

namespace scanlight {
namespace {

LoneView view_for(const Scene& scene, glm::ivec2 frame_size, glm::ivec2 pixel, CpuTarget target) {
  require_size("the frame", frame_size.x, frame_size.y, 1);
  require_range("the pixel's x", pixel.x, 0, frame_size.x - 1);
  require_range("the pixel's y", pixel.y, 0, frame_size.y - 1);
  return {scene, frame_size, target};
}

/// Of the fragments that were shaded, how many came before the one on top.
std::optional<std::size_t> shaded_before_topmost(const PixelStory& story) {
  std::optional<std::size_t> topmost;
  std::size_t shaded = 0;
  float nearest = 0;
  for (const FragmentStory& fragment : story.fragments) {
    if (!fragment.color) continue;
    if (fragment.outcome != Outcome::covered && (!topmost || fragment.values.depth >= nearest)) {
      topmost = shaded;
      nearest = fragment.values.depth;
    }
    ++shaded;
  }
  return topmost;
}

}  // namespace

Stepwise stepwise_for(CpuTarget target) {
  if (target == CpuTarget::best) target = supported_targets().front();
  return target == CpuTarget::sse4 || target == CpuTarget::scalar ? unfused::stepwise()
                                                                  : fused::stepwise();
}

PixelStory explain_pixel(const Scene& scene, glm::ivec2 frame_size, glm::ivec2 pixel,
                         CpuTarget target) {
  return stepwise_for(target).explain(scene, view_for(scene, frame_size, pixel, target), pixel);
}

BreakResult break_at_pixel(const Scene& scene, glm::ivec2 frame_size, glm::ivec2 pixel,
                           CpuTarget target) {
  const LoneView view = view_for(scene, frame_size, pixel, target);
  if (!debugger_is_attached()) return BreakResult::no_debugger;
  // Which fragment ends up visible is known only once they have all been drawn. That rehearsal is
  // unlit, so that it doesn't trip breakpoints in the lighting.
  Scene unlit = scene;
  for (Object& object : unlit.objects) object.material.unlit = true;
  const std::optional<std::size_t> before =
      shaded_before_topmost(stepwise_for(target).explain(unlit, view, pixel));
  if (!before) return BreakResult::only_background;
  stepwise_for(target).stop_at(scene, view, pixel, *before);
  return BreakResult::stopped;
}

}  // namespace scanlight
