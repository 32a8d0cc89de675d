#include "soak.hpp"

#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <random>
#include <scanlight/io.hpp>

#include "heap.hpp"
#include "scenes.hpp"

namespace bench {
namespace {

double resident_megabytes() {
  double pages = 0;
  std::ifstream{"/proc/self/statm"} >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

void change_modes(sl::Scene& scene, std::mt19937& random) {
  scene.shading = static_cast<sl::Shading>(random() % 4);
  scene.wireframe.hide_hidden_lines = random() % 2 == 0;
  scene.supersampling = random() % 8 == 0 ? 2 : 1;
  scene.lights[0].casts_shadows = random() % 8 == 0;
  const float opacity = random() % 8 == 0 ? 0.5f : 1;
  for (sl::Object& object : scene.objects) object.material.opacity = opacity;
}

}  // namespace

void report_soak(const std::filesystem::path& model) {
  std::mt19937 random{1};
  sl::Renderer renderer;
  sl::Framebuffer frame;
  sl::Scene scene;
  std::printf("| frames | heap, MB | resident, MB | open files |\n|--:|--:|--:|--:|\n");
  for (int number = 0; number <= 100000; ++number) {
    if (number % 250 == 0) {
      scene.clear();
      scene.add(sl::load_model(model, {.try_in_child = true}));
      scene.camera = sl::fit_camera({}, scene.bounds(), 1);
    }
    const bool reporting = number % 10000 == 0;
    if (number % 40 == 0) {
      const glm::ivec2 size{1 + random() % 800, 1 + random() % 600};
      frame = reporting ? sl::Framebuffer{800, 600} : sl::Framebuffer{size.x, size.y};
    }
    if (number % 7 == 0) change_modes(scene, random);
    sl::orbit(scene.camera, 1, 0);
    renderer.render(scene, frame);

    if (!reporting) continue;
    std::printf("| %d | %.1f | %.1f | %td |\n", number, heap_megabytes(), resident_megabytes(),
                std::distance(std::filesystem::directory_iterator{"/proc/self/fd"}, {}));
    std::fflush(stdout);
  }
}

}  // namespace bench
