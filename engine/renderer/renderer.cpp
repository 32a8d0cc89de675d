#include <algorithm>
#include <optional>
#include <scanlight/error.hpp>
#include <scanlight/renderer.hpp>
#include <string>

#include "frame/shadow_maps.hpp"
#include "inspect/stepwise_builds.hpp"
#include "support/validation.hpp"
#include "tiled/tiled_driver.hpp"

namespace scanlight {
namespace {

RendererOptions resolve(RendererOptions options) {
  require_range("RendererOptions::threads", options.threads, 0, 256);
  if (options.threads == 0) options.threads = default_thread_count();
  if (options.driver == Driver::stepwise) options.threads = 1;

  const std::vector<CpuTarget> targets = supported_targets();
  if (options.target == CpuTarget::best) options.target = targets.front();
  if (std::find(targets.begin(), targets.end(), options.target) == targets.end()) {
    std::string message = "the CPU target " + std::string{name_of(options.target)} +
                          " is not available here; choose from";
    for (const CpuTarget target : targets) message.append(" ").append(name_of(target));
    throw Error{message};
  }
  return options;
}

}  // namespace

struct Renderer::State {
  RendererOptions options;
  View view;
  ShadowMaps shadow_maps;
  std::optional<TiledDriver> tiled;

  FrameStats draw(const Scene& scene, const View& seen, Target target) {
    if (tiled && (seen.depth_only || scene.classroom == ClassroomOptions{}))
      return tiled->render(scene, seen, target);
    return stepwise_for(options.target).render(scene, seen, target);
  }
};

FrameStats& FrameStats::operator+=(const FrameStats& other) {
  triangles += other.triangles;
  spans += other.spans;
  fragments += other.fragments;
  lighting_calls += other.lighting_calls;
  lights_considered += other.lights_considered;
  return *this;
}

Renderer::Renderer(const RendererOptions& options) : state_{std::make_unique<State>()} {
  state_->options = resolve(options);
  if (options.driver != Driver::tiled) return;
  state_->options.threads =
      state_->tiled.emplace(state_->options.target, state_->options.threads).threads();
}

Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

const RendererOptions& Renderer::options() const { return state_->options; }

FrameStats Renderer::render(const Scene& scene, FrameView frame) {
  return render(scene, frame, {});
}

FrameStats Renderer::render(const Scene& scene, FrameView frame, std::span<float> distances) {
  validate(frame);
  if (frame.width == 0 || frame.height == 0) return {};
  const double pixels = static_cast<double>(frame.width) * frame.height;
  if (!distances.empty())
    require_range("the number of distances", static_cast<double>(distances.size()), pixels, pixels);
  State& state = *state_;
  state.view.set(scene, frame.width, frame.height);

  if (state.tiled) state.tiled->pose(scene);
  state.shadow_maps.draw(scene, state.view, [&](const View& light_view, float* depths) {
    state.draw(scene, light_view, {{}, depths});
  });
  const FrameStats stats =
      state.draw(scene, state.view, {frame, distances.empty() ? nullptr : distances.data()});
  for (float& depth : distances) depth = state.view.distance_at(depth);
  return stats;
}

}  // namespace scanlight
