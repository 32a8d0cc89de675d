#include "features.hpp"

#include <cmath>
#include <cstdio>
#include <scanlight/io.hpp>

#include "game/picture.hpp"
#include "timing.hpp"

namespace bench {
namespace {

constexpr glm::ivec2 size{1280, 720};

/// What a feature does to one frame: before it is rendered, and after.
struct Feature {
  const char* name;
  std::function<void(sl::Scene&)> before;
  std::function<void(const sl::Scene&, sl::Renderer&, sl::Framebuffer&)> after{};
};

glm::vec3 scattered(int i, float height) {
  const auto n = static_cast<float>(i);
  return glm::vec3{std::sin(n * 2.4f), 0, std::cos(n * 2.4f)} *
             (11 * std::sqrt(glm::fract(n * 0.618f))) +
         glm::vec3{0, height, 0};
}

std::vector<Feature> scene_features() {
  const sl::Model runner = game::make_character();
  const sl::MeshData sheet = sl::make_plane({6, 6}, 50).data();
  sl::Particles sparks;
  for (int i = 0; i < 2000; ++i)
    sparks.emit({.look = {.position = scattered(i, 1), .size = {0.3f, 0.3f}}});
  const sl::Material glow{
      .unlit = true, .alpha_mode = sl::AlphaMode::additive, .diffuse_map = sl::make_soft_dot()};
  return {
      {"a sun's shadows", [](sl::Scene& scene) { scene.lights[0].casts_shadows = true; }},
      {"a spot light with shadows",
       [](sl::Scene& scene) {
         scene.lights.push_back(
             {.type = sl::LightType::spot, .position = {0, 15, 0}, .casts_shadows = true});
       }},
      {"fog", [](sl::Scene& scene) { scene.fog.emplace(); }},
      {"sky", [](sl::Scene& scene) { scene.sky.emplace(); }},
      {"100 lights with a range",
       [](sl::Scene& scene) {
         for (int i = 0; i < 100; ++i)
           scene.lights.push_back(
               {.type = sl::LightType::point, .position = scattered(i, 0.5f), .range = 1.5f});
       }},
      {"a toon shader on everything",
       [](sl::Scene& scene) {
         for (sl::Object& object : scene.objects)
           object.material.shader = [](const sl::ShaderInput& in) {
             return in.albedo * (in.normal.y > 0.5f ? 1.0f : 0.5f);
           };
       }},
      {"2x2 supersampling", [](sl::Scene& scene) { scene.supersampling = 2; }},
      {"10 characters posed and skinned",
       [=](sl::Scene& scene) {
         for (int i = 0; i < 10; ++i)
           scene.add(runner, runner.pose("run", static_cast<float>(i)),
                     sl::placed(scattered(i, 0)));
       }},
      {"a new mesh of 5,000 triangles",
       [=](sl::Scene& scene) {
         scene.add(sl::Mesh{sheet, {.per_frame = true}}, sl::placed({0, 1, 0}));
       }},
      {"2,000 particles", [=](sl::Scene& scene) { scene.add(sparks.mesh(), glow); }},
      {"1,000 debug lines",
       [](sl::Scene& scene) {
         for (int i = 0; i < 1000; ++i) scene.add_line(scattered(i, 0), scattered(i, 1));
       }},
  };
}

std::vector<Feature> frame_features() {
  using Scene = const sl::Scene&;
  const auto nothing = [](sl::Scene&) {};
  const sl::Texture dot = sl::make_soft_dot();
  const auto distances = std::make_shared<std::vector<float>>(size.x * size.y);
  return {
      {"100 sprites of 32x32", nothing,
       [=](Scene, sl::Renderer& renderer, sl::Framebuffer& frame) {
         for (int i = 0; i < 100; ++i)
           sl::draw_sprite(renderer, frame, dot, {i * 12, i * 6, 32, 32});
       }},
      {"a panel with 1,000 letters", nothing,
       [](Scene, sl::Renderer&, sl::Framebuffer& frame) {
         sl::fill_rectangle(frame, {0, 0, 640, 130}, sl::Color{0}, 0.5f);
         for (int line = 0; line < 10; ++line)
           sl::draw_text(frame, {4, 4 + 12 * line}, std::string(100, 'a'));
       }},
      {"one pick", nothing,
       [](Scene scene, sl::Renderer&, sl::Framebuffer&) {
         static_cast<void>(sl::pick(scene, size, size / 2));
       }},
      {"a second frame, with its depths", nothing,
       [=](Scene scene, sl::Renderer& renderer, sl::Framebuffer& frame) {
         renderer.render(scene, frame, *distances);
       }},
      {"512x512 of the frame as a texture", nothing,
       [](Scene, sl::Renderer&, sl::Framebuffer& frame) {
         const sl::Texture texture{sl::subframe(frame, {0, 0, 512, 512})};
       }},
      {"scaling 320x180 up", nothing,
       [small = sl::Framebuffer{320, 180}](Scene, sl::Renderer&, sl::Framebuffer& frame) mutable {
         sl::copy_scaled(small, frame);
       }},
  };
}

void report_game(sl::Renderer& renderer, sl::Framebuffer& frame) {
  game::State state;
  game::Picture picture;
  std::vector<double> times(600);
  for (double& time : times) {
    time = milliseconds_for([&] {
      game::step(state, {.move = {std::sin(state.clock), -std::cos(state.clock * 0.7f)}},
                 1.0f / 60);
      picture.advance(state, 1.0f / 60);
      picture.draw(state, renderer, frame);
    });
  }
  std::sort(times.begin(), times.end());
  std::printf(
      "\nThe game, over ten seconds of play: median %.1f ms a frame, 99th percentile %.1f ms.\n",
      median(times), times[593]);
}

}  // namespace

void report_features() {
  Shot shot{{.lights = {{.direction = {1, -1, -0.5f}}}}, [](float share) {
              sl::Camera camera{.position = {0, 5, 13}, .fov_degrees = 55};
              sl::orbit(camera, 60 * share - 30, 0);
              return camera;
            }};
  shot.scene.add(game::make_arena());
  sl::Renderer renderer;
  sl::Framebuffer frame{size.x, size.y};
  sl::Scene scene;
  const auto time = [&](const Feature& feature) {
    return time_round(shot, [&](const sl::Camera& camera) {
      scene = shot.scene;
      scene.camera = camera;
      if (feature.before) feature.before(scene);
      renderer.render(scene, frame);
      if (feature.after) feature.after(scene, renderer, frame);
    });
  };

  std::printf("| the game's arena at 1280x720, with | ms without | ms more |\n|---|--:|--:|\n");
  for (const std::vector<Feature>& features : {scene_features(), frame_features()}) {
    for (const Feature& feature : features) {
      std::vector<double> without, more;
      for (int round = 0; round < 5; ++round) {
        without.push_back(time({}));
        more.push_back(time(feature) - without.back());
      }
      std::printf("| %s | %.1f | %.2f |\n", feature.name, median(without), median(more));
    }
  }
  report_game(renderer, frame);
}

}  // namespace bench
