#include "headless.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <nlohmann/json.hpp>

#include "compare.hpp"
#include "outputs.hpp"
#include "settings/command_line.hpp"
#include "settings/loading.hpp"
#include "settings/side_by_side.hpp"
#include "turntable.hpp"

namespace command {
namespace {

namespace sl = scanlight;
using Json = nlohmann::ordered_json;

Json time_one_turn(sl::Renderer& renderer, sl::Scene scene, sl::FrameView frame,
                   const Options& options) {
  const int frames = options.bench_frames;
  const sl::Camera start = scene.camera;
  std::vector<double> times;
  for (int i = 0; i < frames; ++i) {
    scene.camera = turned(start, i, frames);
    const auto before = std::chrono::steady_clock::now();
    viewer::render_panes(options.settings.side_by_side, renderer, scene, frame);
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
  viewer::Settings settings = options.settings;
  std::optional<sl::Framebuffer> theirs;
  if (!options.compare.picture.empty()) {
    theirs = sl::load_image(options.compare.picture, {.try_in_child = true});
    if (!options.size_given) settings.size = {theirs->width(), theirs->height()};
  }
  const sl::Model model = viewer::load(settings);
  check_outputs(options, model);
  for (const std::string& warning : model.warnings())
    std::cerr << "scanlight: warning: " << scanlight::printable(warning) << '\n';
  sl::Scene scene = viewer::make_scene(settings, model);

  if (options.break_at)
    std::cerr << "scanlight: " +
                     viewer::break_at(viewer::pane_pixel_at(settings, scene, *options.break_at)) +
                     '\n';
  sl::Renderer renderer{settings.renderer};
  sl::Framebuffer image{settings.size.x, settings.size.y};
  const sl::FrameStats stats = viewer::render_panes(settings.side_by_side, renderer, scene, image);
  if (options.frames > 0) {
    write_turntable(renderer, model, image, options);
    viewer::render_panes(settings.side_by_side, renderer, scene, image);
  } else if (!options.output.empty()) {
    sl::save_image(image, options.output);
  }

  Json report = Json::object();
  if (options.stats) {
    report = {{"triangles", stats.triangles},
              {"spans", stats.spans},
              {"fragments", stats.fragments},
              {"lighting_calls", stats.lighting_calls}};
    for (const sl::Clip& clip : model.rig().clips)
      report["clips"].push_back({{"name", clip.name}, {"seconds", clip.seconds}});
  }
  if (options.bench_frames > 0) report.update(time_one_turn(renderer, scene, image, options));

  std::optional<glm::ivec2> explained = options.explain;
  std::string text;
  bool matches = true;
  if (theirs) {
    const Comparison comparison = compare(*theirs, image, options.compare);
    matches = comparison.matches;
    text = comparison.verdict;
    if (options.json)
      report.update({{"matches", matches},
                     {"wrong_pixels", comparison.wrong_pixels},
                     {"largest_difference", comparison.largest_difference}});
    if (!matches && !explained) explained = comparison.first_wrong;
  }
  if (explained) {
    const sl::PixelStory story = viewer::pane_pixel_at(settings, scene, *explained).explain();
    text += sl::to_text(story);
    if (options.json) report.update(Json::parse(sl::to_json(story)));
  }
  if (!options.json) std::cout << text;
  if (!report.empty())
    std::cout << report.dump(-1, ' ', true, Json::error_handler_t::replace) << '\n';
  return matches ? exit_done : exit_different;
}

}  // namespace command
