#include <cmath>

#include "support/pictures.hpp"

using namespace test;

TEST_CASE("a line has one pixel in each row or column it passes, the one that it passes through") {
  Random random{1};
  for (int trial = 0; trial < 300; ++trial) {
    const glm::vec2 a = glm::round(glm::vec2{random.vector(1, 63)} * 256.0f) / 256.0f;
    glm::vec2 b = glm::round(glm::vec2{random.vector(1, 63)} * 256.0f) / 256.0f;
    if (trial % 10 < 2) b[trial % 10] = a[trial % 10];
    sl::Scene scene = screen_scene(64, 64);
    scene.add(sl::Mesh{{.positions = {{a.x, -a.y, 0}, {b.x, -b.y, 0}},
                        .primitive = sl::Primitive::lines}},
              unlit({1, 1, 1}));
    const sl::Framebuffer image = render(scene, 64, 64);

    const int major = std::abs(b.x - a.x) > std::abs(b.y - a.y) ? 0 : 1;
    int expected = 0;
    for (int step = 0; step < 64; ++step) {
      const double center = step + 0.5;
      if (center < std::min(a[major], b[major]) || center >= std::max(a[major], b[major])) continue;
      ++expected;
      const double across = std::lerp(double{a[1 - major]}, double{b[1 - major]},
                                      (center - a[major]) / (b[major] - a[major]));
      if (across == std::floor(across)) continue;  // between two pixels
      glm::ivec2 pixel{step};
      pixel[1 - major] = static_cast<int>(across);
      CHECK(image.pixel(pixel.x, pixel.y) == white);
    }
    CHECK(count(image, white) == expected);
  }
}

TEST_CASE("a point is a square of its size") {
  sl::Scene scene = screen_scene(16, 16);
  scene.add(sl::Mesh{{.positions = {{5.5f, -7.5f, 0}},
                      .colors = {{0, 1, 0, 1}},
                      .primitive = sl::Primitive::points}},
            {.diffuse = sl::Color{1}, .point_size = 3});
  const sl::Framebuffer image = render(scene, 16, 16);
  CHECK(count(image, green) == 9);
  CHECK(image.pixel(4, 6) == green);
  CHECK(image.pixel(6, 8) == green);
}

TEST_CASE("wireframe options") {
  sl::Scene scene = screen_scene(32, 32);
  scene.shading = sl::Shading::wireframe;
  scene.add(sl::Mesh{rectangle({4.5f, -20.5f}, {20.5f, -4.5f}, 1)},
            {.diffuse = {1, 1, 1}, .emissive = {0, 0, 1}});
  scene.add(sl::Mesh{rectangle({10.5f, -28.5f}, {28.5f, -10.5f})}, {.diffuse = {1, 0, 0}});
  const auto at = [&](int x, int y) { return render(scene, 32, 32).pixel(x, y); };

  SUBCASE("polygon edges only, and none hidden") {
    CHECK(at(4, 12) == white);
    CHECK(at(7, 17) == black);
    CHECK(at(10, 17) == red);
  }
  SUBCASE("diagonals") {
    scene.wireframe.diagonals = true;
    CHECK(at(7, 17) == white);
  }
  SUBCASE("hidden lines") {
    scene.wireframe.hide_hidden_lines = true;
    CHECK(at(4, 12) == white);
    CHECK(at(10, 17) == black);
    CHECK(at(10, 25) == red);
  }
  SUBCASE("lines over shading") {
    scene.shading = sl::Shading::flat;
    scene.wireframe = {.over_shading = true, .color = sl::Color{0, 1, 0}};
    CHECK(at(4, 12) == green);
    CHECK(at(10, 17) == blue);
  }
}

TEST_CASE("a surface does not hide its own edges") {
  sl::Scene scene = dark_scene();
  scene.camera.position = {1, 0.7f, 2};
  scene.shading = sl::Shading::wireframe;
  scene.add(sl::make_plane({2, 2}, 6), {.diffuse = {1, 1, 1}});
  const sl::Framebuffer all_lines = render(scene, 200, 150);
  scene.wireframe.hide_hidden_lines = true;
  CHECK(difference(render(scene, 200, 150), all_lines) == 0);
  CHECK(count(all_lines, white) > 1000);
}
