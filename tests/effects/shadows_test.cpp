#include <array>
#include <cmath>

#include "support/pictures.hpp"

using namespace test;

namespace {

const sl::Material chalk{.diffuse = sl::Color{1}, .specular = sl::Color{0}};

constexpr std::array lit_modes{sl::Shading::flat, sl::Shading::gouraud, sl::Shading::phong};

/// A ball on a large floor, as a game sees it.
sl::Scene ball_on_floor(const sl::Mesh& floor, float floor_y, float ball_y) {
  sl::Scene scene = dark_scene();
  scene.camera = {.position = {0, 7, 16}, .target = {0, 1, 0}};
  scene.lights = {{.direction = {1, -2, -1}, .casts_shadows = true}};
  scene.add(floor, chalk, sl::placed({0, floor_y, 0}));
  scene.add(sl::make_sphere(), chalk, sl::placed({0, ball_y, 0}));
  return scene;
}

/// Of the map that serves a distance from the camera.
double texel_width_at(const sl::Scene& scene, float distance) {
  for (const sl::ShadowCamera& camera : sl::shadow_cameras(scene, scene.lights[0], 16.0f / 9)) {
    if (distance <= camera.reach) return camera.texel_width;
  }
  return std::numeric_limits<double>::infinity();
}

/// A floor that could shadow itself anywhere.
sl::Mesh bumpy_floor() {
  sl::MeshData data = sl::make_plane({400, 400}, 20).data();
  for (glm::vec3& position : data.positions)
    position.y = glm::length(position) > 50 ? std::sin(position.x) : 0;
  return sl::Mesh{data};
}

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

TEST_CASE("each shadow takes away only its own light, for any number of coloured lights") {
  // Five lights stand around a post. In each one's shadow, the picture is that of the other four.
  constexpr int light_count = 5;
  const auto outwards = [](int light) {
    const float angle = glm::radians(360.0f * static_cast<float>(light) / light_count);
    return glm::vec3{std::cos(angle), 0, std::sin(angle)};
  };
  Random random{3};
  sl::Scene scene = dark_scene();
  scene.camera = {.position = {0, 9, 0}, .ortho_height = 8};
  for (int i = 0; i < light_count; ++i) {
    scene.lights.push_back(
        {.type = sl::LightType::spot,
         .position = outwards(i) * -6.0f + glm::vec3{0, 6, 0},
         .direction = outwards(i) - glm::vec3{0, 1, 0},
         .color = random.vector(0, 1),  // bright enough to clamp at some vertices
         .angle_degrees = 60,
         .casts_shadows = true});
  }
  scene.add(sl::make_plane({8, 8}, 3), {.shininess = 4});
  scene.add(sl::make_box({0.6f, 2.4f, 0.6f}), chalk, sl::placed({0, 1.2f, 0}));

  for (const bool textured : {false, true}) {
    if (textured)
      scene.objects[0].material.diffuse_map = {1, 1, std::array<sl::Pixel, 1>{0xFFC0E080}};
    for (const sl::Shading shading : lit_modes) {
      scene.shading = shading;
      const sl::Framebuffer image = render(scene, 80, 80);
      for (int blocked = 0; blocked < light_count; ++blocked) {
        sl::Scene without = scene;
        without.lights.erase(without.lights.begin() + blocked);
        for (sl::Light& light : without.lights) light.casts_shadows = false;
        const glm::vec3 spot = outwards(blocked) * 25.0f + 40.0f;
        const glm::ivec2 at{spot.x, spot.z};
        CHECK(distance(image.pixel(at.x, at.y),
                       sl::Color{rgb(render(without, 80, 80).pixel(at.x, at.y))} / 255.0f) < 1.5f);
      }
    }
  }
}

TEST_CASE("shadows near the camera are sharp whatever the ground is") {
  // At the ball, 17 away, a pixel of a 720-row frame is 0.02 wide.
  CHECK(texel_width_at(ball_on_floor(sl::make_plane({200, 200}), 0, 1), 17) < 0.01);
  CHECK(texel_width_at(ball_on_floor(sl::make_plane({200, 200}), 0, 0.95f), 17) < 0.01);
  CHECK(texel_width_at(ball_on_floor(sl::make_box({200, 20, 200}), -10, 1), 17) < 0.01);

  sl::Scene scene = ball_on_floor(sl::make_plane({200, 200}), 0, 1);
  scene.add(sl::make_sphere(), chalk, sl::placed({80, 1, -90}));
  CHECK(texel_width_at(scene, 17) < 0.01);

  // Where shadows can be anywhere, a texel is still no wider than the slice over the map's size.
  // A slice that ends at d is less than 2 * d across with this lens.
  scene = ball_on_floor(bumpy_floor(), 0, 1);
  scene.camera = {.position = {0, 1.5f, 4}, .target = {0, 1, 0}};
  for (const float distance : {3.0f, 7.0f, 30.0f, 100.0f})
    CHECK(texel_width_at(scene, distance) <
          1.2 * 2 * std::exp2(std::ceil(std::log2(distance))) / 1024);
}

TEST_CASE("shadows' texels hold still as the camera moves and turns") {
  sl::Scene scene = ball_on_floor(bumpy_floor(), 0, 1);
  const double width = texel_width_at(scene, 20);
  REQUIRE(std::isfinite(width));
  Random random{4};
  for (int i = 0; i < 20; ++i) {
    scene.camera.position = glm::vec3{0, 7, 16} + random.vector();
    scene.camera.target = random.vector() * 5.0f;
    CHECK(texel_width_at(scene, 20) == width);
    for (const sl::ShadowCamera& camera : sl::shadow_cameras(scene, scene.lights[0], 16.0f / 9)) {
      // The world's origin is always on a corner between texels.
      const glm::dvec2 origin = glm::dvec2{camera.light_from_world[3]} / camera.texel_width +
                                glm::dvec2{camera.size} / 2.0;
      CHECK(glm::length(origin - glm::round(origin)) < 1e-6);
    }
  }
}

TEST_CASE("every cascade casts its shadows") {
  sl::Scene scene = dark_scene();
  scene.camera = {.position = {0, 2, 0}, .target = {0, 0, -10}};
  scene.lights = {{.casts_shadows = true}};
  scene.add(sl::make_plane({2000, 2000}), chalk);
  const std::array distances{4.0f, 9.0f, 20.0f, 45.0f};
  for (const float distance : distances)
    scene.add(sl::make_plane(glm::vec2{distance / 3}), chalk, sl::placed({0, 30, -distance}));
  REQUIRE(sl::shadow_cameras(scene, scene.lights[0], 1).size() > 1);
  const sl::Framebuffer image = render(scene, 300, 300);
  const auto seen_at = [&](glm::vec3 point) {
    const glm::ivec2 pixel{
        sl::world_to_screen(scene.camera, {300, 300}, point).value_or(glm::vec3{0})};
    return image.pixel(pixel.x, pixel.y);
  };
  for (const float distance : distances) {
    CHECK(seen_at({0, 0, -distance}) == black);
    CHECK(seen_at({distance / 4, 0, -distance}) == white);
  }
}

TEST_CASE("a spot light's shadows don't depend on the camera's near plane") {
  sl::Scene scene = dark_scene();
  scene.camera = {.position = {0, 3, 6}, .near_plane = 2};
  scene.lights = {{.type = sl::LightType::spot, .position = {0, 4, 0}, .casts_shadows = true}};
  scene.add(sl::make_plane({10, 10}), chalk);
  scene.add(sl::make_box(glm::vec3{0.4f}), chalk, sl::placed({0, 3, 0}));
  scene.add(sl::make_plane({10, 10}), chalk, sl::placed({0, 4, 0}));  // the lamp is on the ceiling
  scene.add(sl::make_sphere(), {.unlit = true, .casts_shadows = false},
            scaled(glm::vec3{2e6f}));  // a sky
  const sl::Framebuffer image = render(scene, 61, 61);
  CHECK(image.pixel(30, 30) == black);
  CHECK(rgb(image.pixel(48, 30)).r > 200);
}

TEST_CASE("a convex shape doesn't shadow itself, however far from the origin it is") {
  for (const float far : {0.0f, 1e5f}) {
    for (const bool in_its_vertices : {false, true}) {
      const glm::vec3 place{far, -far, far};
      sl::MeshData data = sl::make_sphere(24, 12).data();
      for (glm::vec3& position : data.positions) position += in_its_vertices ? place : glm::vec3{0};
      sl::Scene scene = dark_scene();
      scene.camera = {.position = place + glm::vec3{0, 0, 3}, .target = place};
      scene.lights = {{.direction = {1, -1, -3}}};
      scene.add(sl::Mesh{data}, chalk, sl::placed(in_its_vertices ? glm::vec3{0} : place));
      const sl::Framebuffer expected = render(scene, 200, 200);
      scene.lights[0].casts_shadows = true;
      const sl::Framebuffer image = render(scene, 200, 200);
      int darkened = 0;  // away from the terminator, where facets do shadow smooth normals
      for (std::size_t i = 0; i < image.pixels().size(); ++i)
        darkened +=
            rgb(expected.pixels()[i]).r > 80 && image.pixels()[i] != expected.pixels()[i] ? 1 : 0;
      CHECK(darkened == 0);
    }
  }
}

TEST_CASE("a room is dark when it is seen through its near walls, or cut open by the near plane") {
  sl::MeshData inward = sl::make_box({8, 3, 8}).data();
  for (glm::vec3& normal : inward.normals) normal = -normal;
  sl::Scene scene = dark_scene();
  scene.camera.position = {0, 4, 9};
  scene.lights = {{.direction = {1, -3, -1}}};
  scene.add(sl::Mesh{inward}, chalk);
  for (const bool cut_open : {false, true}) {
    if (cut_open) {
      scene.objects[0].mesh = sl::make_box({8, 3, 8});
      scene.objects[0].material.two_sided = true;
      scene.camera.near_plane = 8;
    }
    scene.lights[0].casts_shadows = false;
    CHECK(render(scene, 41, 41).pixel(20, 20) != black);
    scene.lights[0].casts_shadows = true;
    CHECK(render(scene, 41, 41).pixel(20, 20) == black);
  }
}

TEST_CASE("no light gets into a closed room, and none is lost at the foot of its walls outside") {
  sl::Material wall = chalk;
  wall.two_sided = true;
  Random random{6};
  int leaks = 0, darkened = 0;
  for (int i = 0; i < 24; ++i) {
    sl::Scene scene = dark_scene();
    glm::vec3 direction = random.vector(0.25f, 1);
    direction *= glm::sign(random.vector());
    direction.y = -std::abs(direction.y);
    scene.lights = {{i % 3 == 0 ? sl::LightType::spot : sl::LightType::directional,
                     direction * -12.0f, direction}};
    scene.lights[0].casts_shadows = true;
    scene.shading = lit_modes[i / 3 % 3];
    scene.add(sl::make_box({4, 3, 5}), wall);
    scene.camera = {.position = random.vector(), .target = random.vector(), .fov_degrees = 100};
    leaks += 160 * 120 - count(render(scene, 160, 120), black);

    // From the light's side, the ground is lit right up to the wall.
    scene.add(sl::make_plane({30, 30}), chalk, sl::placed({0, -1.5f, 0}));
    scene.shading = sl::Shading::phong;
    const float side = -glm::sign(direction.x);
    scene.camera = {.position = {3.5f * side, -0.5f, 0.3f}, .target = {2 * side, -1.5f, 0}};
    darkened += count(render(scene, 160, 120), black);
  }
  // The seams are thousands of pixels long. Only where three walls meet can one of them be lit.
  CHECK(leaks <= 3);
  CHECK(darkened == 0);
}
