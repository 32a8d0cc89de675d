// Bump mapping against displacement.
//
// Both start from the same picture of heights. A bump map leaves the surface where it is and only
// tilts its normals, as the slopes would. That fools the lighting, costs no triangles, and is given
// away by the smooth outline. Displacement really moves the vertices, so it needs enough of them
// to carry the detail.
//
// Try: look at the outlines; then give the displaced sphere only 24 segments and 12 rings.

#include "lesson.hpp"

using namespace lesson;

namespace {

std::vector<Picture> pictures() {
  const sl::Texture heights = sl::make_texture(512, 512, [](glm::vec2 uv) {
    const glm::vec2 wave = glm::sin(uv * glm::vec2{24, 12} * glm::pi<float>());
    return glm::vec4{sl::Color{0.5f + 0.5f * wave.x * wave.y * glm::sin(uv.y * glm::pi<float>())},
                     1};
  });
  const sl::Material clay{.diffuse = {0.85f, 0.55f, 0.35f}};

  sl::Scene smooth{.camera = {.position = {0, 0.5f, 3.6f}}};
  smooth.add(sl::make_sphere(), clay);

  sl::Scene bumped = smooth;
  bumped.objects[0].material.bump_map = heights;
  bumped.objects[0].material.bump_strength = 2.5f;

  sl::Scene displaced = smooth;
  displaced.objects[0].mesh = sl::displace(sl::make_sphere(240, 120), heights, 0.15f);
  displaced.objects[0].transform = scaled(0.93f);

  return {{"Smooth", smooth}, {"Bump map", bumped}, {"Displaced", displaced}};
}

}  // namespace

int main(int argc, char** argv) { return lesson::run(argc, argv, pictures); }
