#include <array>
#include <cstdint>

#include "support/pictures.hpp"

using namespace test;

namespace {

using Subpixel = glm::vec<2, std::int64_t>;

/// The oracle: three edge functions in 64-bit integers, with the top-left rule.
bool covers(std::array<Subpixel, 3> corners, int x, int y) {
  const auto side = [](Subpixel a, Subpixel b, Subpixel p) {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
  };
  const std::int64_t area = side(corners[0], corners[1], corners[2]);
  if (area < 0) std::swap(corners[1], corners[2]);
  for (int i = 0; i < 3; ++i) {
    const Subpixel a = corners[i], b = corners[(i + 1) % 3];
    const bool top_or_left = b.y < a.y || (b.y == a.y && b.x > a.x);
    if (side(a, b, {x * 256 + 128, y * 256 + 128}) < (top_or_left ? 0 : 1)) return false;
  }
  return area != 0;
}

/// Each fragment adds 64 to the red channel, so a pixel shows how often it was drawn.
const sl::Material tally{.diffuse = {64 / 255.0f, 0, 0},
                         .unlit = true,
                         .two_sided = true,
                         .alpha_mode = sl::AlphaMode::additive};
constexpr sl::Pixel once = 0xFF400000;

sl::MeshData jittered_grid(Random& random, int cells, float size) {
  sl::MeshData grid;
  for (int i = 0; i < (cells + 1) * (cells + 1); ++i) {
    const glm::vec2 place =
        glm::vec2{i % (cells + 1), i / (cells + 1)} + glm::vec2{random.vector(-0.24f, 0.24f)};
    grid.positions.emplace_back((place / static_cast<float>(cells) - 0.5f) * size, 0);
  }
  for (int i = 0; i < cells * cells; ++i) {
    const auto a = static_cast<std::uint32_t>(i + i / cells);
    const std::uint32_t d = a + cells + 1;
    grid.indices.insert(grid.indices.end(), {a, a + 1, d + 1, a, d + 1, d});
  }
  return grid;
}

}  // namespace

TEST_CASE("a triangle covers just the pixels that the edge functions say") {
  Random random{1};
  int covered = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    // Corners on the half-pixel grid put centres exactly on edges; far ones strain the arithmetic.
    const int reach = std::array{2, 40, 6000}[trial % 3] * 256;
    const int step = trial % 2 == 0 ? 128 : 1;
    std::array<Subpixel, 3> corners{};
    sl::MeshData triangle;
    for (Subpixel& corner : corners)
      corner = Subpixel{random.integer(-reach, reach), random.integer(-reach, reach)} /
                   std::int64_t{step} * std::int64_t{step} +
               std::int64_t{32} * 256;
    if (trial % 5 == 0) corners[1] = std::int64_t{64} * 256 - corners[0];  // through the middle
    if (trial % 10 == 0)
      corners[2] = corners[1] + Subpixel{random.integer(-300, 300), 1};  // a sliver
    for (const Subpixel corner : corners)
      triangle.positions.emplace_back(glm::vec2{corner.x, -corner.y} / 256.0f, 0);

    sl::Scene scene = screen_scene(64, 64);
    scene.add(sl::Mesh{triangle}, unlit({1, 1, 1}));
    const sl::Framebuffer image = render(scene, 64, 64);
    int wrong = 0;
    for (int i = 0; i < 64 * 64; ++i)
      wrong += (image.pixels()[i] == white) != covers(corners, i % 64, i / 64) ? 1 : 0;
    CHECK_MESSAGE(wrong == 0, "trial ", trial);
    covered += count(image, white);
  }
  CHECK(covered > 300000);
}

TEST_CASE("a grid with jittered corners covers every pixel exactly once") {
  for (unsigned seed = 0; seed < 20; ++seed) {
    Random random{seed};
    sl::Scene scene = screen_scene(101, 77);
    scene.add(sl::Mesh{jittered_grid(random, random.integer(4, 70), 200)}, tally,
              sl::placed({50, -38, 0}));
    CHECK(count(render(scene, 101, 77), once) == 101 * 77);
  }
}

TEST_CASE("a mesh stays watertight when the near plane and the guard band cut it") {
  for (unsigned seed = 0; seed < 40; ++seed) {
    Random random{seed};
    sl::Scene scene = dark_scene();
    scene.camera = {.position = random.vector(-0.3f, 0.3f),
                    .target = random.vector(-9, 9),
                    .fov_degrees = seed % 2 == 0 ? 100 : 0.3f,
                    .near_plane = 1e-4f};
    scene.add(seed % 4 < 2 ? sl::make_sphere(7, 5) : sl::make_box(), tally,
              scaled(random.vector(1, 30)));
    CHECK_MESSAGE(count(render(scene, 160, 90), once) == 160 * 90, "seed ", seed);
  }
}

TEST_CASE("a square whose diagonal passes through pixel centres has no hole") {
  for (int nudges = 0; nudges < 512; ++nudges) {
    sl::MeshData square = rectangle({0.5f, -6.5f}, {6.5f, -0.5f});
    for (int i = 0; i < 8; ++i)
      square.positions[i / 2][i % 2] += (nudges >> i & 1) != 0 ? 0x1p-14f : -0x1p-14f;
    if (nudges >= 256) std::swap(square.positions[1], square.positions[3]);
    sl::Scene scene = screen_scene(8, 8);
    scene.add(sl::Mesh{square}, tally);
    CHECK(count(render(scene, 8, 8), once) == 36);
  }
}

TEST_CASE("a huge floor that reaches behind the camera is always there") {
  sl::Scene scene = dark_scene();
  scene.add(sl::make_plane({1e5f, 1e5f}), {.diffuse = {1, 1, 1}, .unlit = true});
  scene.camera = {.position = {0, 1.7f, 0}, .target = {0, 1.7f, -1}};
  for (int step = 0; step < 72; ++step) {
    const sl::Framebuffer image = render(scene, 64, 48);
    CHECK(count(image, white) == 64 * 24);
    CHECK(image.pixel(0, 47) == white);
    sl::look_around(scene.camera, 5, 0);
  }
}

TEST_CASE("the camera can fly through a cube, and through its very corner") {
  sl::Scene scene = dark_scene();
  scene.add(sl::make_box({2, 2, 2}), unlit({1, 1, 1}));
  for (int step = 8; step >= -8; --step) {
    const glm::vec3 eye{static_cast<float>(step) / 4};
    scene.camera = {.position = eye, .target = eye - 1.0f};
    const sl::Framebuffer image = render(scene, 32, 32);
    CHECK(image.pixel(16, 16) == (step > -4 ? white : black));
    CHECK(count(image, white) + count(image, black) == 32 * 32);
  }
}

TEST_CASE("the near and far planes cut where they are") {
  sl::Scene scene = dark_scene();
  scene.camera = {.position = {0, 1, 0},
                  .target = {0, 1, -1},
                  .fov_degrees = 90,
                  .near_plane = 2,
                  .far_plane = 8};
  scene.add(sl::make_plane({100, 100}), unlit({1, 1, 1}));
  const sl::Framebuffer image = render(scene, 64, 64);
  // The floor at distance d is 32 / d pixels below the middle.
  for (int y = 0; y < 64; ++y) CHECK(image.pixel(9, y) == (y >= 36 && y < 48 ? white : black));
}

TEST_CASE("a triangle with no area that seals a T-junction leaves no crack") {
  for (unsigned seed = 0; seed < 100; ++seed) {
    Random random{seed};
    const glm::vec3 top{random.number(-2, 2), 3, 0}, bottom{random.number(-2, 2), -3, 0};
    sl::Scene scene = dark_scene();
    scene.camera.fov_degrees = 15;
    sl::Material one_sided = tally;
    one_sided.two_sided = false;
    scene.add(
        sl::Mesh{{.positions = {top, bottom, glm::mix(top, bottom, 0.47f), {-40, 0, 0}, {40, 0, 0}},
                  .indices = {0, 3, 1, 0, 2, 4, 2, 1, 4}}},
        one_sided);
    scene.add(sl::Mesh{{.positions = {top, bottom, glm::mix(top, bottom, 0.47f)}}}, one_sided);
    CHECK(count(render(scene, 200, 200), black) == 0);
  }
}
