#include "support/pictures.hpp"

using namespace test;

TEST_CASE("colours are interpolated as a ray through the pixel finds them") {
  int compared = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    Random random{seed};
    sl::MeshData triangle{.colors = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}}};
    for (int i = 0; i < 3; ++i)
      triangle.positions.push_back(random.vector(-5, 5) -
                                   glm::vec3{0, 0, 3});  // some behind the eye
    sl::Scene scene = dark_scene();
    scene.camera = {.position = {0, 0, 0}, .target = {0, 0, -1}, .fov_degrees = 90};
    scene.ambient = sl::Color{1};
    scene.shading = seed % 2 == 0 ? sl::Shading::gouraud : sl::Shading::phong;
    scene.add(sl::Mesh{triangle}, {.diffuse = {1, 1, 1}, .two_sided = true});
    const sl::Framebuffer image = render(scene, 96, 96);

    // The ray is a sum of the corners; scaled to add up to 1, its coefficients are their weights.
    const glm::dmat3 weights_from_ray = glm::inverse(
        glm::dmat3{triangle.positions[0], triangle.positions[1], triangle.positions[2]});
    const auto weights_at = [&](glm::dvec2 pixel) {
      const glm::dvec3 weights =
          weights_from_ray * glm::dvec3{pixel.x / 48 - 1, 1 - pixel.y / 48, -1};
      const double total = weights.x + weights.y + weights.z;
      return total > 0 && total < 2 ? weights / total : glm::dvec3{-1};
    };
    float worst = 0;
    for (int i = 0; i < 96 * 96; ++i) {
      const glm::dvec2 pixel = glm::dvec2{i % 96, i / 96} + 0.5;
      const glm::dvec3 weights = weights_at(pixel);
      // Snapping moves the triangle a little, which shows where it is seen almost edge-on.
      const double snap = glm::distance(weights, weights_at(pixel + glm::dvec2{1, 0} / 512.0)) +
                          glm::distance(weights, weights_at(pixel + glm::dvec2{0, 1} / 512.0));
      if (glm::any(glm::lessThan(weights, glm::dvec3{0.02 + snap}))) continue;
      worst =
          std::max(worst, distance(image.pixels()[i], weights) - static_cast<float>(255 * snap));
      ++compared;
    }
    CHECK_MESSAGE(worst < 0.6f, "seed ", seed);
  }
  CHECK(compared > 20000);
}

TEST_CASE("a triangle half off the screen matches a crop of a larger picture") {
  const sl::Mesh triangle{{.positions = {{4, -60, 0}, {120, -50, 0}, {70, -3, 0}},
                           .colors = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}}}};
  sl::Scene whole = screen_scene(128, 64), half = screen_scene(64, 64);
  whole.add(triangle, unlit({1, 1, 1}));
  half.add(triangle, unlit({1, 1, 1}));
  const sl::Framebuffer large = render(whole, 128, 64), small = render(half, 64, 64);
  for (int i = 0; i < 64 * 64; ++i)
    REQUIRE(small.pixel(i % 64, i / 64) == large.pixel(i % 64, i / 64));
  CHECK(count(small, black) < 3500);
}

TEST_CASE("the nearest quad wins, whatever the order and however far away") {
  for (const auto& [near, far] :
       {std::pair{0.11f, 0.2f}, {1.0f, 1e6f}, {100.0f, 100.01f}, {1e7f, 1.001e7f}}) {
    for (const bool near_first : {false, true}) {
      sl::Scene scene = dark_scene();
      scene.camera = {.position = {0, 0, 0}, .target = {0, 0, -1}, .near_plane = 0.1f};
      scene.add(sl::Mesh{rectangle(glm::vec2{-far}, glm::vec2{far}, -far)}, unlit({1, 0, 0}));
      scene.add(sl::Mesh{rectangle(glm::vec2{-near}, glm::vec2{near}, -near)}, unlit({0, 1, 0}));
      if (near_first) std::swap(scene.objects[0], scene.objects[1]);
      CHECK(count(render(scene, 40, 30), green) == 1200);
    }
  }
}

TEST_CASE("a tie goes to the object added first, unless the other has a bias") {
  for (const float ortho_height : {0.0f, 1.0f}) {
    sl::Scene scene = dark_scene();
    scene.camera.ortho_height = ortho_height;
    const sl::Mesh wall{rectangle({-9, -9}, {9, 9})};
    scene.add(wall, unlit({1, 0, 0}), turned(30, {1, 1, 0}));
    scene.add(wall, unlit({0, 1, 0}), turned(30, {1, 1, 0}));
    CHECK(count(render(scene, 40, 30), red) == 1200);
    scene.objects[1].material.depth_bias = 1e-4f;
    CHECK(count(render(scene, 40, 30), green) == 1200);
  }
}

TEST_CASE("bias moves only the depth test") {
  sl::Scene scene;
  scene.lights = {{.type = sl::LightType::point, .position = {1, 1, 2}}};
  scene.add(sl::make_sphere());
  const sl::Framebuffer plain = render(scene, 64, 64);
  scene.objects[0].material.depth_bias = 0.3f;
  CHECK(difference(render(scene, 64, 64), plain) <= 1);
}

TEST_CASE("a mirrored cube shows its lit outside, and so does a mirror of that") {
  sl::Scene scene;
  scene.camera.position = {2, 2, 3};
  scene.add(sl::make_box(), {.specular = sl::Color{0}});
  const sl::Framebuffer plain = render(scene, 64, 64);
  for (const glm::vec3 mirror : {glm::vec3{-1, 1, 1}, {-1, -1, 1}, {-1, -1, -1}}) {
    scene.objects[0].transform = scaled(mirror);
    CHECK(difference(render(scene, 64, 64), plain) <= 1);
  }
}

TEST_CASE("a camera that looks along its up vector, or sits on its target, still sees") {
  sl::Scene scene = dark_scene();
  scene.add(sl::make_sphere(), unlit({1, 1, 1}));
  for (const sl::Camera& camera : {sl::Camera{.position = {0, 5, 0}},
                                   {.position = {0, -5, 0}},
                                   {.up = {0, 0, 1}},
                                   {.target = {0, 0, 4}}}) {
    scene.camera = camera;
    CHECK(render(scene, 32, 32).pixel(16, 16) == white);
  }
}

TEST_CASE("the last triangle of a mesh of 70,000 vertices is right") {
  sl::MeshData data;
  Random random{1};
  while (data.positions.size() < 69999)
    data.positions.push_back(random.vector() - glm::vec3{50, 0, 0});
  data.positions.insert(data.positions.end(), {{0, 0, 0}, {0, -8, 0}, {8.1f, 0, 0}});
  sl::Scene scene = screen_scene(8, 8);
  scene.add(sl::Mesh{data}, unlit({1, 1, 1}));
  CHECK(count(render(scene, 8, 8), white) == 36);
}
