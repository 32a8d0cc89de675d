#include <array>

#include "support/pictures.hpp"

using namespace test;

namespace {

sl::Material glass(sl::Color color, sl::AlphaMode mode = sl::AlphaMode::automatic) {
  return {.diffuse = color, .unlit = true, .two_sided = true, .opacity = 0.5f, .alpha_mode = mode};
}

sl::Mesh sheet(float z) { return sl::Mesh{rectangle({-4, -20}, {20, 4}, z)}; }

}  // namespace

TEST_CASE("surfaces that pass through each other blend in the right order on both sides") {
  sl::Scene scene = screen_scene(16, 16);
  const sl::Mesh pane{rectangle({-20, -20}, {20, 20})};
  scene.add(pane, glass({1, 0, 0}),
            sl::placed({8, 0, 0}) * turned(30, {0, 1, 0}));  // nearer on the left
  scene.add(pane, glass({0, 0, 1}), sl::placed({8, 0, 0}) * turned(-30, {0, 1, 0}));
  for (int order = 0; order < 2; ++order) {
    const sl::Framebuffer image = render(scene, 16, 16);
    CHECK(rgb(image.pixel(7, 5)) == glm::ivec3{128, 0, 64});
    CHECK(rgb(image.pixel(8, 5)) == glm::ivec3{64, 0, 128});
    std::swap(scene.objects[0], scene.objects[1]);
  }
}

TEST_CASE("many layers give the same picture in any order") {
  Random random{3};
  sl::Scene scene;
  for (int i = 0; i < 60; ++i) {
    const glm::mat4 place = sl::placed(random.vector());
    scene.add(sl::make_plane({2, 2}), glass(random.vector(0, 1)),
              place * turned(static_cast<float>(i) * 37, {1, 2, 0.5f}));
  }
  const sl::Framebuffer first = render(scene, 120, 90);
  std::reverse(scene.objects.begin(), scene.objects.end());
  CHECK(difference(render(scene, 120, 90), first) == 0);
}

TEST_CASE("layers and the opaque picture") {
  sl::Scene scene = screen_scene(16, 16);
  scene.add(sheet(0), unlit({0, 0.4f, 0}));
  const auto color = [&] { return rgb(render(scene, 16, 16).pixel(3, 3)); };
  SUBCASE("a layer behind is hidden") {
    scene.add(sheet(-1), glass({1, 0, 0}));
    CHECK(color() == glm::ivec3{0, 102, 0});
  }
  SUBCASE("at a tie the later layer is on top") {
    scene.add(sheet(1), glass({1, 0, 0}));
    scene.add(sheet(1), glass({0, 0, 1}));
    CHECK(color() == glm::ivec3{64, 26, 128});
  }
  SUBCASE("an additive layer only adds") {
    scene.add(sheet(1), glass({1, 0.4f, 0}, sl::AlphaMode::additive));
    CHECK(color() == glm::ivec3{128, 153, 0});
  }
  SUBCASE("without depth write a surface joins the layers") {
    sl::Material material = unlit({1, 0, 0});
    material.depth_write = false;
    scene.add(sheet(1), material);
    material.diffuse = {0, 0, 1};
    scene.add(sheet(1), material);
    CHECK(color() == glm::ivec3{0, 0, 255});
  }
  SUBCASE("an opacity map") {
    sl::Material material = unlit({1, 0, 0});
    material.opacity_map = {1, 1, std::array<sl::Pixel, 1>{0xFF333333}};
    scene.add(sheet(1), material);
    CHECK(color() == glm::ivec3{51, 82, 0});
  }
}

TEST_CASE("the frame keeps a premultiplied alpha") {
  sl::Scene scene = screen_scene(16, 16);
  scene.background = {1, 1, 1};
  scene.background_alpha = 0;
  CHECK(render(scene, 16, 16).pixel(3, 3) == 0);
  scene.add(sheet(0), glass({1, 0, 0}));
  scene.add(sheet(1), glass({1, 0, 0}));
  CHECK(render(scene, 16, 16).pixel(3, 3) == 0xBFBF0000);
}

TEST_CASE("overlapping cut-outs give the same picture in either order") {
  sl::Scene scene = screen_scene(16, 16);
  const auto sprite = [](std::array<sl::Pixel, 4> texels) {
    return sl::Material{.diffuse = sl::Color{1},
                        .unlit = true,
                        .diffuse_map = {2, 2, texels, {sl::Filter::nearest}}};
  };
  scene.add(sheet(1), sprite({red, 0, red, 0}));
  scene.add(sheet(0), sprite({green, green, 0, 0}));
  for (int order = 0; order < 2; ++order) {
    const sl::Framebuffer image = render(scene, 16, 16);
    CHECK(count(image, red) == 128);
    CHECK(count(image, green) == 64);
    std::swap(scene.objects[0], scene.objects[1]);
  }
}
