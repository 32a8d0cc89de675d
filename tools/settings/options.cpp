#include "settings/options.hpp"

#include <algorithm>

namespace command {

namespace sl = scanlight;

void check_together(const Options& options) {
  const viewer::Settings& settings = options.settings;
  if (options.frames > 0 && options.output.empty())
    throw sl::Error{"--frames needs --output to name the files"};
  if (options.json && !options.explain && options.compare.picture.empty())
    throw sl::Error{"--json goes with --explain or --compare"};
  for (const auto& pixel : {options.explain, options.break_at}) {
    if (pixel && glm::any(glm::greaterThanEqual(*pixel, settings.size))) {
      throw sl::Error{"the pixel is outside the picture, which is " +
                      std::to_string(settings.size.x) + "x" + std::to_string(settings.size.y)};
    }
  }

  // The renderer knows which cameras and lights make sense, so ask it.
  sl::Scene scene = settings.scene;
  scene.camera.near_plane = settings.camera.near_plane.value_or(1e-29f);
  sl::Framebuffer strip{std::max(settings.size.x, settings.size.y), 1};
  sl::Renderer{{.driver = sl::Driver::stepwise}}.render(scene, strip);
}

}  // namespace command
