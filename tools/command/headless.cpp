#include "headless.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <nlohmann/json.hpp>
#include <scanlight/camera_controls.hpp>

namespace command {
namespace {

namespace sl = scanlight;
using Json = nlohmann::ordered_json;

Json time_one_turn(sl::Renderer& renderer, sl::Scene scene, sl::FrameView frame, int frames) {
  const sl::Camera start = scene.camera;
  std::vector<double> times;
  for (int i = 0; i < frames; ++i) {
    scene.camera = start;
    sl::orbit(scene.camera, 360.0f * static_cast<float>(i) / static_cast<float>(frames), 0);
    const auto before = std::chrono::steady_clock::now();
    renderer.render(scene, frame);
    times.push_back(
        std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - before}
            .count());
  }
  std::sort(times.begin(), times.end());
  return {{"median_ms", (times[times.size() / 2] + times[(times.size() - 1) / 2]) / 2},
          {"min_ms", times.front()},
          {"max_ms", times.back()},
          {"frames", frames},
          {"threads", renderer.options().threads},
          {"cpu", sl::name_of(renderer.options().target)}};
}

}  // namespace

int run_headless(const Options& options) {
  const viewer::Settings& settings = options.settings;
  const sl::Model model = viewer::load(settings);
  for (const std::string& warning : model.warnings())
    std::cerr << "scanlight: warning: " << viewer::printable(warning) << '\n';
  const sl::Scene scene = viewer::make_scene(settings, model);

  sl::Renderer renderer{settings.renderer};
  sl::Framebuffer image{settings.size.x, settings.size.y};
  const sl::FrameStats stats = renderer.render(scene, image);
  if (!options.output.empty()) sl::save_image(image, options.output);

  Json report = Json::object();
  if (options.stats) {
    report = {{"triangles", stats.triangles},
              {"spans", stats.spans},
              {"fragments", stats.fragments},
              {"lighting_calls", stats.lighting_calls}};
  }
  if (options.bench_frames > 0)
    report.update(time_one_turn(renderer, scene, image, options.bench_frames));
  if (!report.empty()) std::cout << report.dump() << '\n';
  return exit_done;
}

}  // namespace command
