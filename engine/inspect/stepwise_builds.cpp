#include "inspect/stepwise_builds.hpp"

#include "inspect/watchers.hpp"

SCANLIGHT_BEGIN_TARGET
namespace {

FrameStats render(const Scene& scene, const View& view, Target target) {
  if (scene.classroom.inspect != Inspect::color && !view.depth_only)
    return render_false_colors(scene, target);
  const Rectangle whole{0, 0, view.width / view.supersampling, view.height / view.supersampling};
  return render_stepwise(scene, view, {scene, view}, whole, target, nullptr);
}

}  // namespace

Stepwise stepwise() { return {render, tell_story, stop_at}; }

SCANLIGHT_END_TARGET
