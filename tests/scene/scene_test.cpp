#include <cmath>
#include <limits>

#include "support/files.hpp"
#include "support/pictures.hpp"

using namespace test;

TEST_CASE("a new scene is lit, and clear removes only the objects") {
  sl::Scene scene;
  scene.add(sl::make_sphere(), {.diffuse = {1, 0, 0}});
  CHECK(rgb(render(scene, 32, 32).pixel(16, 16)).r > 200);
  scene.clear();
  CHECK(scene.objects.empty());
  CHECK(scene.lights.size() == sl::default_lights().size());
}

TEST_CASE("a fitted camera frames a model of any size, anywhere") {
  for (const float size : {1e-8f, 1.0f, 1e9f}) {
    for (const glm::ivec2 frame : {glm::ivec2{90, 40}, {40, 90}}) {
      sl::Scene scene;
      scene.background = sl::Color{0};
      scene.add(sl::make_box(glm::vec3{size}), sl::placed(glm::vec3{7 * size}));
      scene.camera = sl::fit_camera({.position = {1, 1, 2}}, scene.bounds(),
                                    static_cast<float>(frame.x) / static_cast<float>(frame.y));
      const sl::Framebuffer image = render(scene, frame.x, frame.y);
      CHECK(frame.x * frame.y - count(image, black) > 700);
      CHECK(rgb(image.pixel(frame.x / 2, frame.y / 2)).g > 100);
      for (int i = 0; i < 40; ++i)
        CHECK((image.pixel(0, i) | image.pixel(i, 0) | image.pixel(frame.x - 1, i) |
               image.pixel(i, frame.y - 1)) == black);
    }
  }
}

TEST_CASE("camera controls") {
  sl::Camera camera;
  sl::orbit(camera, 90, 0);
  CHECK(glm::distance(camera.position, {4, 0, 0}) < 1e-5f);
  sl::orbit(camera, 0, 30);
  CHECK(camera.position.y == doctest::Approx(2));
  sl::walk(camera, {0, 0, 1});
  CHECK(glm::distance(camera.target, {-1, 0, 0}) < 1e-5f);
  sl::zoom(camera, 2);
  CHECK(glm::distance(camera.position, camera.target) == doctest::Approx(2));
  sl::orbit(camera, 0, 500);
  CHECK(camera.position.x > camera.target.x);  // it stops short of the top
}

TEST_CASE("settings that make no sense are refused by name, and the renderer carries on") {
  for (const sl::Driver driver : {sl::Driver::tiled, sl::Driver::stepwise}) {
    sl::Renderer renderer{{.driver = driver}};
    sl::Framebuffer image{8, 8};
    const auto error_for = [&](const sl::Scene& scene) {
      return error_from([&] { renderer.render(scene, image); });
    };
    CHECK(contains(error_for({.camera = {.fov_degrees = 180}}), "camera.fov_degrees is 180"));
    CHECK(
        contains(error_for({.camera = {.position = glm::vec3{std::nanf("")}}}), "camera.position"));
    CHECK(contains(error_for({.camera = {.near_plane = 0}}), "camera.near_plane"));
    CHECK(contains(error_for({.lights = {{}, {.direction = {0, 0, 0}}}}), "lights[1].direction"));
    CHECK(contains(error_for({.supersampling = 5}), "supersampling"));
    CHECK(contains(error_for({.objects = {{sl::make_box(), {.opacity = 2}}}}),
                   "objects[0].material.opacity"));
    CHECK(contains(error_from([&] { renderer.render({}, {image.pixels().data(), 8, 8, 8}); }),
                   "pitch"));
    renderer.render(dark_scene(), image);
    CHECK(count(image, black) == 64);
  }
}

TEST_CASE("wild transforms leave the rest of the picture alone") {
  Random random{1};
  const std::array wild{
      0.0f, 1e-42f, 1e-20f, 1e20f, -3e38f, std::numeric_limits<float>::infinity(), std::nanf("")};
  for (int trial = 0; trial < 400; ++trial) {
    sl::Scene scene;
    scene.shading = static_cast<sl::Shading>(1 + trial % 3);
    scene.camera.near_plane = 0.5f;
    glm::mat4 transform{1};
    for (int i = 0; i < 3; ++i) {
      const int column = random.integer(0, 3), row = random.integer(0, 2);
      transform[column][row] = wild[random.integer(0, trial % 2 == 0 ? 3 : 6)];
    }
    scene.add(sl::make_sphere(8, 5), {.two_sided = trial % 4 == 0}, transform);
    sl::Material marker = unlit({1, 0, 0});
    marker.depth_bias = 0.4f;
    scene.objects.push_back({sl::Mesh{rectangle({-1, -1}, {0, 1}, 3.49f)}, marker});
    INFO("trial ", trial);
    CHECK(render(scene, 40, 30).pixel(5, 5) == red);
  }
}

TEST_CASE("rectangles and text are drawn over a frame, and cut off at its edges") {
  sl::Framebuffer image = render(dark_scene(), 40, 20);
  sl::fill_rectangle(image, {-5, 18, 10, 100}, {1, 0, 0}, 0.5f);
  CHECK(count(image, 0xFF800000) == 10);
  sl::draw_text(image, {30, 0}, "Hello");
  CHECK(count(image, white) > 10);
  CHECK(sl::text_size("a\nb", {.height = 24}).y == 48);
}
