#include <cmath>

#include "lanes/pixel.hpp"
#include "support/pictures.hpp"

using namespace test;

namespace {

/// The colour at the origin of a surface that faces +Z, seen from (0, 0, 4). The quad is so small
/// that every mode should agree.
glm::ivec3 lit(sl::Scene scene, const sl::Material& material,
               const glm::mat4& transform = glm::mat4{1}) {
  scene.camera = {.position = {0, 0, 4}, .fov_degrees = 0.001f};
  scene.add(sl::Mesh{rectangle(glm::vec2{-1e-4f}, glm::vec2{1e-4f})}, material, transform);
  const sl::Pixel phong = render(scene, 3, 3).pixel(1, 1);
  for (const sl::Shading shading : {sl::Shading::flat, sl::Shading::gouraud}) {
    scene.shading = shading;
    CHECK(rgb(render(scene, 3, 3).pixel(1, 1)) == rgb(phong));
  }
  return rgb(phong);
}

sl::Scene with(const sl::Light& light) {
  sl::Scene scene = dark_scene();
  scene.lights = {light};
  return scene;
}

const sl::Material matte{.diffuse = {1, 0.5f, 0.25f}, .specular = sl::Color{0}};
const sl::Light slanting{.direction = {-3, 0, -4}};  // N.L = 0.8

}  // namespace

TEST_CASE("ambient light multiplies ka, which follows kd unless it is set") {
  sl::Scene scene = dark_scene();
  scene.ambient = {0.2f, 0.4f, 0.8f};
  CHECK(lit(scene, matte) == glm::ivec3{51, 51, 51});
  CHECK(lit(scene, {.ambient = sl::Color{0, 1, 0.5f}}) == glm::ivec3{0, 102, 102});
}

TEST_CASE("diffuse light is kd * N.L, and lights add up and clamp") {
  sl::Scene scene = with(slanting);
  CHECK(lit(scene, matte) == glm::ivec3{204, 102, 51});
  scene.lights.push_back({.direction = {0, 0, -7}, .color = {1, 0.4f, 0}});
  CHECK(lit(scene, matte) == glm::ivec3{255, 153, 51});
}

TEST_CASE("a light behind the surface adds nothing, not even a highlight") {
  CHECK(lit(with({.direction = {-1, 0, 0.01f}}), {.specular = sl::Color{1}, .shininess = 1}) ==
        glm::ivec3{0});
}

TEST_CASE("highlights") {
  sl::Scene scene = with(slanting);
  const sl::Material shiny{.diffuse = sl::Color{0}, .specular = {1, 0.5f, 0}, .shininess = 10};
  // H is along (0.6, 0, 1.8), so (N.H)^2 = 0.9, and 0.9^5 = 0.59049.
  CHECK(lit(scene, shiny) == glm::ivec3{151, 75, 0});
  // R = (-0.6, 0, 0.8), and 0.8^10 = 0.10737.
  scene.highlight = sl::Highlight::reflection;
  CHECK(lit(scene, shiny) == glm::ivec3{27, 14, 0});
  // Turned halfway towards the light, the surface mirrors it straight into the eye.
  CHECK(lit(scene, shiny, turned(glm::degrees(std::acos(0.8f)) / 2, {0, 1, 0})).r == 255);
}

TEST_CASE("a point light fades with distance") {
  // At distance 5: 1 / (1 + 0.1 * 5 + 0.02 * 25) = 0.5.
  sl::Light light{.type = sl::LightType::point, .position = {3, 0, 4}};
  CHECK(lit(with(light), matte).r == 204);
  light.attenuation = {1, 0.1f, 0.02f};
  CHECK(lit(with(light), matte).r == 102);
}

TEST_CASE("a spot light stops at its half-angle, sharply or softly") {
  // The point is acos(0.8) = 36.87 degrees off the axis.
  sl::Light spot{.type = sl::LightType::spot,
                 .position = {3, 0, 4},
                 .direction = {0, 0, -1},
                 .angle_degrees = 37};
  CHECK(lit(with(spot), matte).r == 204);
  spot.angle_degrees = 36.7f;
  CHECK(lit(with(spot), matte).r == 0);
  // From cos 60 = 0.5 up to cos 0 = 1, 0.8 is 0.6 of the way; 0.6 * 0.8 = 0.48.
  spot.angle_degrees = spot.soft_edge_degrees = 60;
  CHECK(lit(with(spot), matte).r == 122);
}

TEST_CASE("emissive, unlit and two-sided surfaces") {
  CHECK(lit(dark_scene(), {.emissive = {0.5f, 0.1f, 1}}) == glm::ivec3{128, 26, 255});
  CHECK(lit(with(slanting), {.diffuse = {0.2f, 0.4f, 0.6f}, .unlit = true}) ==
        glm::ivec3{51, 102, 153});
  sl::Material material = matte;
  CHECK(lit(with(slanting), material, turned(180, {0, 1, 0})).r == 0);
  material.two_sided = true;
  CHECK(lit(with(slanting), material, turned(180, {0, 1, 0})).r == 204);
}

TEST_CASE("normals go through the inverse transpose") {
  // Tilted by 45 degrees and then stretched to twice the width, the normal is along (1, 0, 2).
  CHECK(lit(with({.direction = {0, 0, -1}}), matte, scaled({2, 1, 1}) * turned(45, {0, 1, 0})).r ==
        228);
}

TEST_CASE("linear light decodes, lights and encodes") {
  // 0.5 decodes to 0.21404; times 0.8 that is 0.17123, which encodes to 0.45063. 0.8 encodes to
  // 0.90633.
  sl::Scene scene = with(slanting);
  scene.linear_light = true;
  CHECK(lit(scene, {.diffuse = {1, 0.5f, 0}, .specular = sl::Color{0}}) == glm::ivec3{231, 115, 0});
}

TEST_CASE("vertex colours tint the body and not the highlight") {
  sl::MeshData quad = rectangle({-1, -1}, {1, 1});
  quad.colors.assign(4, {0.5f, 0, 1, 1});
  for (const sl::Shading shading : {sl::Shading::flat, sl::Shading::gouraud, sl::Shading::phong}) {
    sl::Scene scene = with({.direction = {0, 0, -1}});
    scene.camera.ortho_height = 1;
    scene.shading = shading;
    scene.add(sl::Mesh{quad}, {.diffuse = sl::Color{0.4f}, .specular = sl::Color{0.2f}});
    CHECK(rgb(render(scene, 3, 3).pixel(1, 1)) == glm::ivec3{102, 51, 153});
  }
}

TEST_CASE("each mode lights what it should: a polygon, a vertex or a pixel") {
  sl::Scene scene = screen_scene(33, 33);
  scene.lights = {{.type = sl::LightType::point, .position = {16.5f, -16.5f, 16.5f}}};
  scene.add(sl::Mesh{rectangle({0, -33}, {33, 0})},
            {.diffuse = sl::Color{1}, .specular = sl::Color{0}});
  const auto calls = [&](sl::Driver driver) {
    sl::Framebuffer image{33, 33};
    return sl::Renderer{{.driver = driver}}.render(scene, image).lighting_calls;
  };
  // The light is straight over the middle, and N.L is 1 / sqrt(3) at the corners.
  std::uint64_t expected = 0;
  SUBCASE("wireframe") { scene.objects[0].shading = sl::Shading::wireframe; }
  SUBCASE("flat") {
    scene.shading = sl::Shading::flat;
    CHECK(count(render(scene, 33, 33), white) == 33 * 33);
    expected = 1;
  }
  SUBCASE("Gouraud") {
    scene.shading = sl::Shading::gouraud;
    CHECK(count(render(scene, 33, 33), 0xFF939393) == 33 * 33);
    expected = 4;
  }
  SUBCASE("Phong") {
    const sl::Framebuffer image = render(scene, 33, 33);
    CHECK(image.pixel(16, 16) == white);
    CHECK(distance(image.pixel(0, 16), sl::Color{16.5f / std::hypot(16.5f, 16.0f)}) <= 0.5f);
    expected = std::uint64_t{33} * 33;
  }
  CHECK(calls(sl::Driver::stepwise) == expected);
  CHECK(calls(sl::Driver::tiled) == expected);
}

TEST_CASE("our power function agrees with the C library's") {
  Random random{1};
  for (int i = 0; i < 5000; ++i) {
    const float exponent = std::exp2(random.number(0, 12));
    const float base = std::pow(random.number(0.001f, 1), 1 / exponent);
    REQUIRE(std::abs(sl::plain::power(base, exponent) - std::pow(double{base}, double{exponent})) <
            1e-4);
  }
  for (int byte = 0; byte < 256; ++byte) {
    CHECK(sl::plain::to_byte(
              sl::plain::encode_srgb(sl::plain::decode_srgb(sl::plain::from_byte(byte)))) == byte);
  }
}
