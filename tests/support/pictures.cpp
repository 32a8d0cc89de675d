#include "support/pictures.hpp"

namespace test {

sl::Framebuffer render(const sl::Scene& scene, int width, int height) {
  static sl::Renderer tiled{{.threads = 2}};
  static sl::Renderer stepwise{{.driver = sl::Driver::stepwise}};
  sl::Framebuffer image{width, height};
  sl::Framebuffer reference{width, height};
  tiled.render(scene, image);
  stepwise.render(scene, reference);
  CHECK_MESSAGE(difference(image, reference) == 0, "the drivers disagree");
  return image;
}

sl::Scene dark_scene() {
  return {.lights = {}, .ambient = sl::Color{0}, .background = sl::Color{0}};
}

sl::Scene screen_scene(int width, int height) {
  sl::Scene scene = dark_scene();
  scene.camera = sl::screen_camera(width, height);
  return scene;
}

sl::MeshData rectangle(glm::vec2 lower, glm::vec2 upper, float z) {
  return {.positions = {{lower, z}, {upper.x, lower.y, z}, {upper, z}, {lower.x, upper.y, z}},
          .polygon_sizes = {4},
          .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}}};
}

int difference(const sl::Framebuffer& a, const sl::Framebuffer& b) {
  REQUIRE(a.pixels().size() == b.pixels().size());
  int largest = 0;
  for (std::size_t i = 0; i < a.pixels().size(); ++i) {
    for (const int shift : {0, 8, 16, 24}) {
      largest = std::max(largest, std::abs(static_cast<int>(a.pixels()[i] >> shift & 255) -
                                           static_cast<int>(b.pixels()[i] >> shift & 255)));
    }
  }
  return largest;
}

float distance(sl::Pixel pixel, sl::Color color) {
  const glm::vec3 gap = glm::abs(glm::vec3{rgb(pixel)} - color * 255.0f);
  return std::max({gap.x, gap.y, gap.z});
}

}  // namespace test
