// Perspective correction.
//
// Halfway across the screen is not halfway across a surface that leans away: the far half looks
// smaller. Interpolating texture coordinates evenly across the screen ignores that, and each
// triangle gets its own wrong answer, with a kink where two meet.
//
// What does change evenly across the screen is anything divided by w, the distance. So interpolate
// u/w and 1/w, and divide the one by the other at each pixel. Consoles that couldn't afford the
// division cut their polygons smaller instead.
//
// Try: drag until you look straight down. Why do all three agree there?

#include "lesson.hpp"

using namespace lesson;

namespace {

std::vector<Picture> pictures() {
  const sl::Texture checks = sl::make_texture(256, 256, [](glm::vec2 uv) {
    const glm::ivec2 square{uv * 8.0f};
    return (square.x + square.y) % 2 == 0 ? glm::vec4{1} : glm::vec4{0.15f, 0.35f, 0.7f, 1};
  });
  sl::Scene correct{.camera = {.position = {0, 1.3f, 2.2f}, .fov_degrees = 70}};
  correct.add(sl::make_plane({2, 2.4f}),
              {.diffuse = {1, 1, 1}, .unlit = true, .diffuse_map = checks});

  sl::Scene affine = correct;
  affine.classroom.affine = true;

  sl::Scene subdivided = affine;
  subdivided.objects[0].mesh = sl::make_plane({2, 2.4f}, 4);

  return {{"Perspective-correct", correct},
          {"Affine, two triangles", affine},
          {"Affine, 32 triangles", subdivided}};
}

}  // namespace

int main(int argc, char** argv) { return lesson::run(argc, argv, pictures); }
