#include <climits>

#include "support/both_drivers.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"
#include "support/random_scene.hpp"

using namespace test;

TEST_CASE("NaN, infinite, huge and denormal numbers are refused by name or drawn alike") {
  for (const sl::CpuTarget target : sl::supported_targets()) {
    BothDrivers drivers{target};
    for (unsigned seed = 0; seed < 300; ++seed) {
      Random random{seed, seed % 2 == 0 ? 0.01f : 0.04f};
      INFO(std::string{sl::name_of(target)}, ", seed ", seed);
      CHECK(drivers.fault_in(random) == "");
    }
    CHECK(drivers.scenes_drawn() > 75);
  }
}

TEST_CASE("a camera at its target, or with no up, still shows the scene") {
  sl::Scene scene;
  scene.background = sl::Color{0};
  scene.add(sl::make_sphere(), unlit({1, 0, 0}));
  for (const glm::vec3 up : {glm::vec3{0, 1, 0}, {0, 0, 1}, {0, 0, 0}}) {
    scene.camera = {.position = {0, 0, 0}, .target = {0, 0, 0}, .up = up};
    CHECK(count(render(scene, 8, 8), red) == 64);
  }
}

TEST_CASE("a shader's exception reaches the caller, and the next frame is whole") {
  for (const sl::Driver driver : {sl::Driver::tiled, sl::Driver::stepwise}) {
    sl::Renderer renderer{{.driver = driver, .threads = 3}};
    for (const float opacity : {1.0f, 0.5f}) {
      sl::Scene scene;
      scene.add(sl::make_sphere(),
                {.opacity = opacity,
                 .shader = [](const sl::ShaderInput&) -> sl::Color { throw sl::Error{"mine"}; }});
      sl::Framebuffer image{300, 200};
      CHECK(error_from([&] { renderer.render(scene, image); }) == "mine");
      scene.objects = {{sl::make_box()}};
      renderer.render(scene, image);
      CHECK(difference(image, render(scene, 300, 200)) == 0);
    }
  }
}

TEST_CASE("sizes past the limits are refused before memory is taken") {
  CHECK(contains(error_from([] { sl::Framebuffer{INT_MAX, INT_MAX}; }), "16384"));
  CHECK(contains(error_from([] { sl::Framebuffer{-1, 4}; }), "width"));
  CHECK(contains(error_from([] { sl::Texture{16385, 1, {}}; }), "16384"));
  CHECK_THROWS_AS(static_cast<void>(sl::make_soft_dot(INT_MAX)), sl::Error);
  CHECK_THROWS_AS(static_cast<void>(sl::make_sphere(INT_MAX, INT_MAX)), sl::Error);
  CHECK_THROWS_AS(static_cast<void>(sl::make_plane({1, 1}, 1 << 16)), sl::Error);
  CHECK_THROWS_AS(static_cast<void>(sl::make_knot(0.2f, -1, 0)), sl::Error);
}

TEST_CASE("overlays far outside the frame leave it alone") {
  const sl::Framebuffer blank = render(dark_scene(), 16, 16);
  sl::Framebuffer image = blank;
  sl::Renderer renderer;
  for (const int far : {INT_MIN, -100000, 100000, INT_MAX}) {
    for (const glm::ivec2 place : {glm::ivec2{far, 0}, {0, far}, {far, far}}) {
      sl::fill_rectangle(image, {place.x, place.y, 1000, 1000}, {1, 1, 1});
      sl::draw_text(image, place, "far\naway", {.height = 240});
      sl::draw_sprite(renderer, image, sl::make_soft_dot(), {place.x, place.y, 1000, 1000});
    }
  }
  CHECK(image == blank);
}

TEST_CASE("one stray vertex far behind the eye doesn't take its neighbours with it") {
  for (const float far : {1e9f, 1e12f, 1e20f}) {
    sl::Scene scene = dark_scene();
    scene.add(
        sl::Mesh{{.positions =
                      {{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}, {-9, -9, 0}, {9, -9, 0}, {0, -9, far}}},
                 {.per_frame = true}},
        unlit({1, 0, 0}));
    CHECK(render(scene, 16, 16).pixel(8, 4) == red);
  }
}
