#include <array>
#include <atomic>
#include <cmath>

#include "support/files.hpp"
#include "support/pictures.hpp"

using namespace test;

namespace {

const sl::Material chalk{.diffuse = sl::Color{1}, .specular = sl::Color{0}};

}  // namespace

TEST_CASE("a shadow falls where the light is blocked, in every mode, with no acne and no gap") {
  for (const sl::Light& light : {sl::Light{.direction = {3, -4, 0}, .casts_shadows = true},
                                 {.type = sl::LightType::spot,
                                  .position = {-300, 400, 0},
                                  .direction = {3, -4, 0},
                                  .angle_degrees = 1,
                                  .casts_shadows = true,
                                  .shadow_map_size = 2048}}) {
    for (const sl::Shading shading :
         {sl::Shading::flat, sl::Shading::gouraud, sl::Shading::phong}) {
      // From above, 10 pixels a unit. A cube of side 2 throws a shadow from x = 1 to 2.5.
      sl::Scene scene = dark_scene();
      scene.camera = {.position = {0, 9, 0}, .ortho_height = 8};
      scene.shading = shading;
      scene.lights = {light};
      scene.add(sl::make_plane(glm::vec2{light.type == sl::LightType::spot ? 9.0F : 5000.0F}),
                chalk);
      scene.add(sl::make_box({2, 2, 2}), chalk, sl::placed({0, 1, 0}));
      const sl::Framebuffer image = render(scene, 80, 80);
      for (int x = 0; x < 80; ++x)
        CHECK(std::abs(rgb(image.pixel(x, 40)).r - (x >= 50 && x < 65 ? 0 : 204)) <= 2);
      CHECK(count(image, black) == 15 * 20);
    }
  }
}

TEST_CASE("a shadow's edge is soft, and holes and glass let light through") {
  sl::Scene scene = dark_scene();
  scene.camera = {.position = {3, 9, 0}, .target = {3, 0, 0}, .ortho_height = 3};
  scene.lights = {{.direction = {3, -4, 0}, .casts_shadows = true, .shadow_map_size = 32}};
  scene.add(sl::make_plane({50, 50}), chalk);
  const sl::Texture half_clear{2, 1, std::array<sl::Pixel, 2>{white, 0}, {sl::Filter::nearest}};
  scene.add(sl::make_plane({2, 2}), {.diffuse_map = half_clear}, sl::placed({0, 4, 0}));
  const sl::Framebuffer image = render(scene, 60, 60);
  CHECK(image.pixel(20, 30) == black);
  CHECK(rgb(image.pixel(42, 30)).r == 204);
  CHECK(std::count_if(&image.pixels()[1800], &image.pixels()[1860],
                      [](sl::Pixel pixel) { return rgb(pixel).r % 204 > 20; }) >= 4);
  scene.objects[1].material.opacity = 0.5f;
  CHECK(rgb(render(scene, 60, 60).pixel(20, 30)).r == 204);
}

TEST_CASE("with two shadow-casting lights, each shadow takes away only its own light") {
  for (const sl::Shading shading : {sl::Shading::gouraud, sl::Shading::phong}) {
    sl::Scene scene = dark_scene();
    scene.camera = {.position = {0, 9, 0}, .ortho_height = 8};
    scene.shading = shading;
    scene.lights = {{.direction = {3, -4, 0}, .color = sl::Color{0.25f}, .casts_shadows = true},
                    {.direction = {-3, -4, 0}, .color = sl::Color{0.5f}, .casts_shadows = true}};
    scene.add(sl::make_plane({50, 50}), chalk);
    scene.add(sl::make_box({2, 2, 2}), chalk, sl::placed({0, 1, 0}));
    const sl::Framebuffer image = render(scene, 80, 80);
    CHECK(rgb(image.pixel(57, 40)).r == 102);
    CHECK(rgb(image.pixel(22, 40)).r == 51);
  }
}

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
    CHECK(count(render(scene, 400, 240), black) < 80000);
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
