// The smallest scenes for shadow rules that random worlds meet only now and then.

#include "support/pictures.hpp"

namespace {

/// White under `light`, and otherwise black, filling a frame of 64 by 64 from -4 to 4.
sl::Scene floor_under(const sl::Light& light, sl::Shading shading) {
  sl::Scene scene = test::dark_scene();
  scene.camera = {.position = {0, 0, 0.5f}, .ortho_height = 8};  // under the casters
  scene.shading = shading;
  scene.lights = {light};
  scene.add(sl::Mesh{test::rectangle({-4, -4}, {4, 4})},
            {.diffuse = {1, 1, 1}, .specular = {0, 0, 0}});
  return scene;
}

}  // namespace

TEST_CASE("a spot's shadow goes on where flat shading spreads its light beyond the cone") {
  sl::Scene scene = floor_under({.type = sl::LightType::spot,
                                 .position = {0, 0, 4},
                                 .direction = {0, 0, -1},
                                 .angle_degrees = 10,
                                 .casts_shadows = true},
                                sl::Shading::flat);
  scene.add(sl::Mesh{test::rectangle({0, -3}, {3, 3}, 2)});
  const sl::Framebuffer image = test::render(scene, 64, 64);
  CHECK(image.pixel(8, 32) == test::white);
  CHECK(image.pixel(34, 32) == test::black);
  CHECK(image.pixel(56, 32) == test::black);
}

TEST_CASE("a cut-out in flat shading casts the shadow of what is seen of it") {
  sl::Scene scene =
      floor_under({.direction = {0, 0, -1}, .casts_shadows = true}, sl::Shading::flat);
  sl::MeshData roof = test::rectangle({-3, -3}, {3, 3}, 2);
  // Alpha rises from 0 on the left to 1 on the right, so the polygon's is a half.
  roof.colors = {{1, 1, 1, 0}, {1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 0}};
  scene.add(sl::Mesh{roof}, {.alpha_mode = sl::AlphaMode::cutout, .alpha_cutoff = 0.4f});
  CHECK(test::render(scene, 64, 64).pixel(12, 32) == test::black);
  scene.objects[1].material.alpha_cutoff = 0.6f;
  CHECK(test::render(scene, 64, 64).pixel(52, 32) == test::white);
}
