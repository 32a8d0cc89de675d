#include <array>
#include <atomic>
#include <cmath>

#include "support/files.hpp"
#include "support/pictures.hpp"

using namespace test;

namespace {

const sl::Material chalk{.diffuse = sl::Color{1}, .specular = sl::Color{0}};

}  // namespace

TEST_CASE("fog, the sky and a light's range") {
  sl::Scene scene = dark_scene();
  scene.camera.fov_degrees = 1;
  const auto middle = [&] { return rgb(render(scene, 3, 3).pixel(1, 1)); };
  SUBCASE("fog") {
    scene.fog = {.start = 2, .end = 10, .color = sl::Color{0, 0, 1}};
    scene.add(sl::Mesh{rectangle({-1, -1}, {1, 1})}, unlit({1, 0, 0}));
    CHECK(middle() == glm::ivec3{191, 0, 64});
  }
  SUBCASE("sky") {
    scene.sky = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (const auto& [height, color] : {std::pair{1e4f, red}, {0.0f, green}, {-1e4f, blue}}) {
      scene.camera.target.y = height;
      CHECK(middle() == rgb(color));
    }
  }
  SUBCASE("range") {
    scene.lights = {{.type = sl::LightType::point, .position = {0, 0, 1}, .range = 2}};
    scene.add(sl::Mesh{rectangle({-1, -1}, {1, 1})}, chalk);
    CHECK(middle().r == 143);  // (1 - 1/4)^2
    scene.lights[0].range = 0.99f;
    CHECK(middle().r == 0);
  }
}

TEST_CASE("many lights with a range are culled without changing a pixel") {
  Random random{2};
  sl::Scene scene = dark_scene();
  scene.camera.position = {0, 6, 9};
  scene.add(sl::make_plane({20, 20}, 40), chalk);
  for (int i = 0; i < 60; ++i)
    scene.lights.push_back(
        {.type = sl::LightType::point,
         .position = random.vector() * glm::vec3{9, 0, 9} + glm::vec3{0, 0.5f, 0},
         .range = 1.5f});
  for (const sl::Shading shading : {sl::Shading::gouraud, sl::Shading::phong}) {
    scene.shading = shading;
    sl::Framebuffer image = render(scene, 400, 240);  // the stepwise driver culls none
    CHECK(count(image, black) < 80000);
    // Each light reaches 2% of the floor. Without culling, every call would consider all 60.
    const sl::FrameStats stats = sl::Renderer{{.threads = 2}}.render(scene, image);
    CHECK(stats.lights_considered > 0);
    CHECK(stats.lights_considered < stats.lighting_calls * 20);
  }
}

TEST_CASE("a custom shader is told where it is, and is called only for visible pixels") {
  sl::Scene scene = screen_scene(16, 16);
  std::atomic<int> calls = 0;
  sl::Material material;
  material.shader = [&](const sl::ShaderInput& in) {
    ++calls;
    return sl::Color{in.position.x / 16, in.uv.y,
                     in.normal.z * static_cast<float>(in.pixel.y) / 255};
  };
  scene.add(sl::Mesh{rectangle({0, -16}, {16, 0})}, material);
  scene.add(sl::Mesh{rectangle({5, -16}, {16, 0}, 1)});
  sl::Framebuffer image = render(scene, 16, 16);
  CHECK(rgb(image.pixel(3, 9)) == glm::ivec3{56, 151, 9});

  sl::Renderer renderer{{.threads = 3}};
  calls = 0;
  renderer.render(scene, image);
  CHECK(calls == 5 * 16);

  scene.objects[0].material.shader = [](const sl::ShaderInput&) -> sl::Color {
    throw std::logic_error{"mine"};
  };
  CHECK_THROWS_WITH(renderer.render(scene, image), "mine");
  renderer.render(dark_scene(), image);
  CHECK(count(image, black) == 256);
}

TEST_CASE("a billboard faces the camera from anywhere, and particles fly and expire") {
  sl::Scene scene = dark_scene();
  scene.add(sl::make_billboards(std::array{sl::Billboard{.size = {6, 2}}}),
            {.diffuse = sl::Color{1}, .unlit = true}, scaled({-3, 1, 1}));
  for (const glm::vec3 eye : {glm::vec3{0, 0, 9}, {9, 5, 0}, {0, 0, -9}}) {
    scene.camera = {.position = eye, .ortho_height = 10};
    CHECK(count(render(scene, 10, 10), white) == 12);
  }

  sl::Particles particles;
  particles.emit({.velocity = {1, 0, 0}, .acceleration = {0, -8, 0}, .life_seconds = 2});
  particles.advance(0.5f);
  CHECK(particles.mesh().bounds().center() == glm::vec3{0.5f, -1, 0});
  CHECK(particles.mesh().data().colors[0].a == 0.75f);
  particles.advance(1.5f);
  CHECK(particles.alive.empty());
}

TEST_CASE("debug lines") {
  sl::Scene scene = screen_scene(16, 16);
  scene.add_line({2, -3.5f, 0}, {12, -3.5f, 0}, {1, 0, 0});
  CHECK(count(render(scene, 16, 16), red) == 10);
  scene.add_outline({{0, 0, 0}, {1, 1, 1}});
  CHECK(scene.objects.size() == 13);
}

TEST_CASE("picking, the depth buffer and the screen conversions agree with the geometry") {
  sl::Scene scene;
  scene.camera.fov_degrees = 90;
  scene.add(sl::Mesh{rectangle({-9, -9}, {0, 9}, -2)});
  scene.add(sl::make_box({2, 2, 2}));
  const sl::Hit hit = sl::pick(scene, {60, 60}, {34, 30}).value_or(sl::Hit{});
  CHECK(hit.object == 1);
  CHECK(glm::distance(hit.position, {0.45f, -0.05f, 1}) < 1e-4f);
  CHECK(sl::pick(scene, {60, 60}, {5, 30}).value_or(hit).object == 0);
  CHECK_FALSE(sl::pick(scene, {60, 60}, {55, 30}));
  CHECK(glm::distance(
            sl::world_to_screen(scene.camera, {60, 60}, hit.position).value_or(glm::vec3{0}),
            {34.5f, 30.5f, 3}) < 1e-3f);
  CHECK_FALSE(sl::world_to_screen(scene.camera, {60, 60}, {0, 0, 5}));

  sl::Framebuffer image{60, 60};
  std::vector<float> distances(3600);
  sl::Renderer{}.render(scene, image, distances);
  CHECK(distances[30 * 60 + 34] == doctest::Approx(3));
  CHECK(distances[30 * 60 + 5] == doctest::Approx(6));
  CHECK(distances[30 * 60 + 55] == INFINITY);
}

TEST_CASE("a frame becomes a texture, a sprite over another frame, and a crisp enlargement") {
  sl::Framebuffer small{2, 2};
  std::copy_n(std::array<sl::Pixel, 4>{red, green, 0x80000080, 0}.begin(), 4,
              small.pixels().begin());
  const sl::Texture texture{small, {sl::Filter::nearest}};
  CHECK(texture.texel(0, 1) == 0x800000FF);

  sl::Framebuffer image{8, 8};
  sl::fill_rectangle(image, {0, 0, 8, 8}, {1, 1, 1});
  sl::Renderer renderer;
  sl::draw_sprite(renderer, image, texture, {2, 2, 4, 4});
  CHECK(count(image, red) == 4);
  CHECK(count(image, white) == 64 - 12);
  CHECK(image.pixel(2, 5) == 0xFF7F7FFF);
  sl::draw_sprite(renderer, image, texture, {0, 0, 8, 8}, {.source = sl::Rectangle{1, 0, 1, 1}});
  CHECK(count(image, green) == 64);

  sl::copy_scaled(small, image);
  CHECK(count(image, red) == 16);
  CHECK(image.pixel(4, 3) == green);
}
