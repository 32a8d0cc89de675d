#include <array>

#include "support/files.hpp"
#include "support/pictures.hpp"
#include "support/random_scene.hpp"

using namespace test;

namespace {

std::vector<sl::Outcome> outcomes_of(const sl::PixelStory& story) {
  std::vector<sl::Outcome> outcomes(story.fragments.size());
  std::transform(story.fragments.begin(), story.fragments.end(), outcomes.begin(),
                 [](const auto& fragment) { return fragment.outcome; });
  return outcomes;
}

/// On a screen_scene of 16 by 16, it covers the pixels under the diagonal of the first 12 by 12.
sl::Mesh wedge(float z) { return sl::Mesh{{.positions = {{0, 0, z}, {0, -12, z}, {12, -12, z}}}}; }

}  // namespace

TEST_CASE("a story ends in the frame's own bytes") {
  int with_fragments = 0;
  for (unsigned seed = 0; seed < 90; ++seed) {
    Random random{seed};
    sl::Scene scene = random_scene(random);
    scene.draw_over_frame = false;
    const sl::Framebuffer image = render(scene, 40, 30);
    for (int i = 0; i < 3; ++i) {
      const glm::ivec2 pixel{random.integer(0, 39), random.integer(0, 29)};
      const sl::PixelStory story = sl::explain_pixel(scene, {40, 30}, pixel);
      CHECK(story.color == image.pixel(pixel.x, pixel.y));
      CHECK(sl::to_text(story).starts_with(sl::summary_of(story)));
      with_fragments += story.fragments.empty() ? 0 : 1;
    }
  }
  CHECK(with_fragments > 60);
}

TEST_CASE("a story's colour counts a triangle that covers only other samples of the pixel") {
  // One quarter of the pixel is white, in each of its corners in turn.
  for (const glm::vec2 corner : {glm::vec2{0, 0}, {0.5f, 0}, {0, 0.5f}, {0.5f, 0.5f}}) {
    sl::Scene scene = screen_scene(4, 4);
    scene.supersampling = 4;
    const glm::vec2 lower = glm::vec2{1, -2} + corner;
    scene.add(sl::Mesh{rectangle(lower, lower + 0.5f)}, unlit({1, 1, 1}));
    const sl::Pixel color = sl::explain_pixel(scene, {4, 4}, {1, 1}).color;
    CHECK((color & 0xffffffU) != 0);
    CHECK(color == render(scene, 4, 4).pixel(1, 1));
  }
}

TEST_CASE("a story tells what became of each triangle over the pixel") {
  using enum sl::Outcome;
  sl::Scene scene = screen_scene(16, 16);
  scene.add(wedge(1), unlit({1, 0, 0}));
  scene.add(wedge(2), unlit({0, 1, 0}));
  scene.add(wedge(0), unlit({0, 0, 1}));
  scene.add(sl::Mesh{{.positions = {{0, 0, 5}, {12, -12, 5}, {0, -12, 5}}}});
  scene.add(wedge(2000));
  scene.add(wedge(6), {.opacity = 0.1f, .alpha_mode = sl::AlphaMode::cutout});
  scene.add(wedge(7), {.opacity = 0.5f});
  scene.add(wedge(8), sl::placed({20, 0, 0}));
  const sl::PixelStory story = sl::explain_pixel(scene, {16, 16}, {2, 8});
  REQUIRE(outcomes_of(story) ==
          std::vector{covered, visible, hidden, culled, clipped, cut_out, blended});

  const sl::FragmentStory& winner = story.fragments[1];
  CHECK(winner.span.object == 1);
  CHECK(winner.corners[2].model == glm::vec3{12, -12, 2});
  CHECK(winner.span.screen[2] == glm::vec2{12, 12});
  CHECK(winner.span.crossings[0].x == 0);
  CHECK(winner.span.crossings[1].x == 8.5f);
  CHECK(winner.span.right == 8);  // pixel 8's centre is on a right edge
  CHECK(winner.values.depth == 2);
  CHECK(winner.old_depth == 1);
  CHECK(sl::explain_pixel(scene, {16, 16}, {15, 0}).fragments.empty());
  CHECK(contains(error_from([&] { return sl::explain_pixel(scene, {16, 16}, {16, 0}); }),
                 "from 0 to 15"));
}

TEST_CASE("a story shows the lighting arithmetic, wherever the mode does it") {
  sl::Scene scene = screen_scene(16, 16);
  scene.lights = {{.direction = {-3, 0, -4}}};
  scene.add(wedge(0), {.diffuse = sl::Color{0.5f}, .specular = sl::Color{0.5f}, .shininess = 10});
  for (const auto& [shading, calls] :
       {std::pair{sl::Shading::flat, 1U}, {sl::Shading::gouraud, 3U}, {sl::Shading::phong, 1U}}) {
    scene.shading = shading;
    const sl::PixelStory story = sl::explain_pixel(scene, {16, 16}, {2, 8});
    REQUIRE(story.fragments.at(0).lighting.size() == calls);
    const sl::LightStory& light = story.fragments[0].lighting.back().lights.at(0);
    CHECK(light.n_dot_l == doctest::Approx(0.8));
    CHECK(light.cosine * light.cosine == doctest::Approx(0.9));
    CHECK(light.diffuse.r == doctest::Approx(0.4));
    CHECK(light.specular.r == doctest::Approx(0.59049 / 2).epsilon(1e-4));
    CHECK(contains(sl::to_text(story), "N.L = 0.8,"));
    CHECK(contains(sl::to_text(story), "(177, 177, 177)"));
  }
}

TEST_CASE("a story and the mip view give the mip level") {
  sl::Scene scene = screen_scene(16, 16);
  scene.add(sl::Mesh{rectangle({0, -16}, {16, 0})},
            {.diffuse_map = {64, 64, std::vector(4096, red)}});
  const sl::TexelStory texel =
      sl::explain_pixel(scene, {16, 16}, {1, 9}).fragments.at(0).texels.at(0);
  CHECK(texel.mip_level == doctest::Approx(2));
  CHECK(texel.uv == glm::vec2{1.5f / 16, 9.5f / 16});
  scene.classroom.inspect = sl::Inspect::mip_level;
  CHECK(distance(render(scene, 16, 16).pixel(1, 9), {0.95f, 0.9f, 0.15f}) <= 1);
}

TEST_CASE("with no debugger attached, breaking says so and goes on") {
  CHECK(sl::break_at_pixel({}, {8, 8}, {1, 1}) == sl::BreakResult::no_debugger);
}

TEST_CASE("a replay draws the frame a span at a time") {
  sl::Scene scene = screen_scene(16, 16);
  scene.add(wedge(1), unlit({1, 0, 0}));
  scene.add(wedge(0), unlit({0, 1, 0}), sl::placed({2, 0, 0}));
  sl::Replay replay{scene, {16, 16}};
  CHECK(replay.span_count() == 22);
  CHECK(count(replay.picture(), black) == 256);
  replay.draw_span();
  replay.draw_span();
  CHECK(count(replay.picture(), red) == 1 + 2);
  CHECK(replay.current().value_or(sl::ReplayedSpan{}).span.y == 2);
  replay.finish_triangle();
  CHECK(count(replay.picture(), red) == 66);
  CHECK(count(replay.picture(), green) == 0);
  replay.finish_triangle();
  CHECK(replay.current().value_or(sl::ReplayedSpan{}).pixels_won == 2);
  CHECK(replay.picture() == render(scene, 16, 16));
  CHECK_FALSE(replay.draw_span());
}

TEST_CASE("the painter's algorithm goes by centres, and without it the last one wins") {
  sl::Scene scene = screen_scene(16, 16);
  scene.add(sl::Mesh{{.positions = {{0, 0, 9}, {0, -12, -1}, {12, -12, -1}}}},
            unlit({1, 0, 0}));  // behind, at the bottom
  scene.add(wedge(0), unlit({0, 1, 0}));
  scene.add(wedge(-5), unlit({0, 0, 1}));
  const auto color_by = [&](sl::HiddenSurfaces method) {
    scene.classroom.hidden_surfaces = method;
    return render(scene, 16, 16).pixel(1, 11);
  };
  CHECK(color_by(sl::HiddenSurfaces::z_buffer) == green);
  CHECK(color_by(sl::HiddenSurfaces::painter) == red);
  CHECK(color_by(sl::HiddenSurfaces::none) == blue);
}

TEST_CASE("affine interpolation is linear on the screen") {
  sl::Scene scene = dark_scene();
  scene.camera = {.position = {0, 0, 0}, .target = {0, 0, -1}, .fov_degrees = 90};
  scene.add(sl::Mesh{{.positions = {{-1, -9, -1}, {3, 0, -3}, {-1, 9, -1}},
                      .colors = {{0, 0, 0, 1}, {1, 0, 0, 1}, {0, 0, 0, 1}}}},
            unlit({1, 1, 1}));
  CHECK(rgb(render(scene, 9, 9).pixel(4, 4)).r == 64);  // (0.5 / 3) / (0.5 / 1 + 0.5 / 3)
  scene.classroom.affine = true;
  CHECK(rgb(render(scene, 9, 9).pixel(4, 4)).r == 128);
}

TEST_CASE("the false-colour views") {
  sl::Scene scene = screen_scene(16, 16);
  scene.shading = sl::Shading::gouraud;
  scene.add(sl::Mesh{
      {.positions = {{0, 0, 0}, {0, -12, 0}, {12, -12, -9}}}});  // its normal is (0.6, 0, 0.8)
  scene.add(sl::Mesh{rectangle({0, -16}, {16, 0}, -50)});
  const auto shown = [&](sl::Inspect inspect, int x, int y) {
    scene.classroom.inspect = inspect;
    return render(scene, 16, 16).pixel(x, y);
  };
  CHECK(distance(shown(sl::Inspect::normals, 2, 8), {0.8f, 0.5f, 0.9f}) <= 1);
  CHECK(distance(shown(sl::Inspect::facing, 2, 8), sl::Color{0.8f}) <= 1);
  CHECK(shown(sl::Inspect::depth, 0, 8) == white);
  CHECK(distance(shown(sl::Inspect::depth, 15, 0), sl::Color{0.15f}) <= 1);
  CHECK(distance(shown(sl::Inspect::overdraw, 2, 8), {0.1f, 0.7f, 0.25f}) <= 1);
  CHECK(distance(shown(sl::Inspect::overdraw, 15, 0), {0.1f, 0.2f, 0.8f}) <= 1);
}

TEST_CASE("normals as lines") {
  const sl::Mesh box = sl::make_box({2, 2, 2});
  CHECK(sl::make_normal_lines(box, sl::NormalsOf::polygons, 0.5f).vertex_count() == 12);
  CHECK(sl::make_normal_lines(box, sl::NormalsOf::vertices, 0.5f).vertex_count() == 48);
  CHECK(sl::make_normal_lines(box, sl::NormalsOf::polygons, 0.5f).bounds().upper ==
        glm::vec3{1.5f});
}
