// Effects that must not leak into each other: bias and distances, wireframes and what is behind
// them, joints and winding.

#include <cmath>

#include "support/files.hpp"
#include "support/pictures.hpp"

using namespace test;

namespace {

sl::Scene wire_square(float z, sl::Color color) {
  sl::Scene scene = screen_scene(16, 16);
  scene.shading = sl::Shading::wireframe;
  scene.add(sl::Mesh{rectangle({2.5f, -12.5f}, {12.5f, -2.5f}, z)}, {.diffuse = color});
  return scene;
}

}  // namespace

TEST_CASE("distances are true, whatever moves a surface for the depth test") {
  for (const sl::Driver driver : {sl::Driver::tiled, sl::Driver::stepwise}) {
    for (const float ortho_height : {0.0f, 2.0f}) {
      sl::Scene scene;
      scene.camera.ortho_height = ortho_height;
      scene.add(sl::Mesh{rectangle({-9, -9}, {0, 9})}, {.depth_bias = 0.25f});
      scene.add(sl::Mesh{rectangle({-9, -9}, {9, 9}, 0.5f)});
      for (const bool over_shading : {false, true}) {
        scene.wireframe.over_shading = over_shading;
        sl::Framebuffer image{40, 8};
        std::vector<float> distances(320);
        sl::Renderer{{.driver = driver}}.render(scene, image, distances);
        CHECK(distances[137] == doctest::Approx(4).epsilon(1e-6));
        CHECK(distances[143] == doctest::Approx(3.5).epsilon(1e-6));
      }
    }
  }
}

TEST_CASE("a wireframe fades in fog, and its faded lines cut no gaps in near ones") {
  sl::Scene scene = wire_square(-500, {1, 0, 0});
  scene.fog = {.start = 0, .end = 1000, .color = sl::Color{0, 0, 1}};
  for (const bool hide_hidden_lines : {true, false}) {
    scene.wireframe.hide_hidden_lines = hide_hidden_lines;
    CHECK(distance(render(scene, 16, 16).pixel(7, 2), {0.5f, 0, 0.5f}) <= 1);
  }
  scene.add(scene.objects[0].mesh, {.diffuse = {0, 1, 0}}, sl::placed({0, 0, 400}));
  scene.add(sl::Mesh{rectangle({0, -16}, {16, 0})});  // nor does a surface hide them
  scene.objects.back().shading = sl::Shading::flat;
  CHECK(distance(render(scene, 16, 16).pixel(7, 2), {0, 0.9f, 0.1f}) <= 1);
}

TEST_CASE("hidden lines' faces hide what is behind them, and leave the frame or the sky showing") {
  sl::Scene scene = wire_square(1, {1, 0, 0});
  scene.wireframe.hide_hidden_lines = true;
  scene.add(sl::Mesh{rectangle({5, -10}, {10, -5})}, unlit({0, 0, 1}));
  scene.objects.back().shading = sl::Shading::phong;
  scene.sky = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
  CHECK(count(render(scene, 16, 16), green) == 256 - count(render(scene, 16, 16), red));

  scene.draw_over_frame = true;
  for (const sl::Driver driver : {sl::Driver::tiled, sl::Driver::stepwise}) {
    sl::Framebuffer image{16, 16};
    sl::fill_rectangle(image, {0, 0, 16, 16}, {1, 1, 1});
    sl::Renderer{{.driver = driver}}.render(scene, image);
    CHECK(image.pixel(7, 2) == red);
    CHECK(count(image, white) == 256 - count(image, red));
  }
}

TEST_CASE("the story of a wireframe's pixel has a depth test only if there was one") {
  sl::Scene scene = wire_square(1, {1, 0, 0});
  const std::string plain = sl::to_text(sl::explain_pixel(scene, {16, 16}, {7, 2}));
  CHECK(contains(plain, "wireframe: visible"));
  CHECK_FALSE(contains(plain, "epth"));
  scene.wireframe.hide_hidden_lines = true;
  CHECK(contains(sl::to_text(sl::explain_pixel(scene, {16, 16}, {7, 2})), "Depth test"));
}

TEST_CASE("a joint that mirrors gives the picture that the same transform does") {
  sl::MeshData data = sl::make_cone(7).data();
  data.joints.resize(data.positions.size(), glm::uvec4{0});
  data.weights.resize(data.positions.size(), {1, 0, 0, 0});
  const glm::mat4 mirror = sl::placed({0.2f, 0, 0}, {-1, 0.8f, 1.2f}, 40, {1, 2, 3});
  const sl::Texture tilted{1, 1, std::vector<sl::Pixel>{0xFFB0C0E0}};
  for (const sl::Shading shading :
       {sl::Shading::wireframe, sl::Shading::flat, sl::Shading::gouraud, sl::Shading::phong}) {
    sl::Scene scene{.shading = shading};
    scene.add(sl::Mesh{data}, {.normal_map = tilted}, mirror);
    const sl::Framebuffer expected = render(scene, 60, 60);
    scene.objects[0].transform = glm::mat4{1};
    scene.objects[0].joints = {mirror};
    // A posed tangent is packed in 10 bits again, and is turned before it is made unit length.
    CHECK(difference(render(scene, 60, 60), expected) <= 2);
  }
}
