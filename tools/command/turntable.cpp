#include "turntable.hpp"

#include <iostream>

#include "settings/showcase.hpp"
#include "settings/side_by_side.hpp"

namespace command {
namespace {

namespace sl = scanlight;

sl::Scene scene_at(int step, const sl::Model& model, viewer::Settings settings) {
  constexpr float frames_per_second = 30;
  settings.seconds += static_cast<float>(step) / frames_per_second;
  return viewer::make_scene(settings, model);
}

/// The camera at step 0. Unless the user placed the eye, it stands back far enough for every step:
/// a long model needs more room from the side than from the front, and a clip may carry it away.
sl::Camera starting_camera(const sl::Model& model, float aspect, const Options& options) {
  const viewer::Settings& settings = options.settings;
  const sl::Scene first = scene_at(0, model, settings);
  if (settings.camera.eye) return first.camera;

  sl::Bounds bounds = settings.model.empty() ? viewer::showcase_bounds() : first.bounds();
  for (int step = 1; settings.clip && step < options.frames; ++step)
    bounds.include(scene_at(step, model, settings).bounds());
  if (bounds.empty()) return first.camera;
  const glm::vec3 target = settings.camera.target.value_or(bounds.center());
  // fit_camera looks at the middle of a box, so the box is grown until the target is its middle.
  bounds.include(sl::Bounds{2.0f * target - bounds.upper, 2.0f * target - bounds.lower});

  double distance = 0;
  for (int step = 0; step < options.frames; ++step) {
    const sl::Camera fitted =
        sl::fit_camera(turned(first.camera, step, options.frames), bounds, aspect);
    distance = std::max(distance, glm::distance(glm::dvec3{fitted.position}, glm::dvec3{target}));
  }
  const glm::dvec3 backward = glm::transpose(sl::view_from_world(first.camera))[2];
  sl::Camera camera = first.camera;
  camera.target = target;
  camera.position = glm::dvec3{target} + backward * distance;
  return camera;
}

void show_progress(int done, int total) {
  constexpr int bar_width = 30;
  const int filled = done * bar_width / total;
  std::cerr << "\r[" << std::string(filled, '#') << std::string(bar_width - filled, '.') << "] "
            << done << '/' << total << (done == total ? "\n" : "");
}

}  // namespace

sl::Camera turned(sl::Camera camera, int step, int steps) {
  if (step > 0) sl::orbit(camera, 360.0f * static_cast<float>(step) / static_cast<float>(steps), 0);
  return camera;
}

std::filesystem::path numbered_path(std::filesystem::path output, int step) {
  const std::filesystem::path extension = output.has_extension() ? output.extension() : ".png";
  const std::string four_digits = std::to_string(10001 + step).substr(1);
  output.replace_extension() += "-" + four_digits;
  return output += extension;
}

void write_turntable(sl::Renderer& renderer, const sl::Model& model, sl::FrameView frame,
                     const Options& options) {
  const float aspect = static_cast<float>(frame.width) / static_cast<float>(frame.height);
  const sl::Camera start = starting_camera(model, aspect, options);
  for (int step = 0; step < options.frames; ++step) {
    sl::Scene scene = scene_at(step, model, options.settings);
    scene.camera = turned(start, step, options.frames);
    viewer::render_panes(options.settings.side_by_side, renderer, scene, frame);
    sl::save_image(frame, numbered_path(options.output, step));
    show_progress(step + 1, options.frames);
  }
}

}  // namespace command
