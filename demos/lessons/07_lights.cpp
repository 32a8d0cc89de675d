// The four kinds of light, and falloff.
//
// Ambient light has no direction. A directional light, like the sun, has a direction but no place,
// so a flat floor is lit evenly. A point light has a place, so L differs from point to point. A
// spot light is a point light cut down to a cone.
//
// Real light thins out with the square of the distance. That looks harsh on a screen, so the
// falloff is 1 / (constant + linear * d + quadratic * d * d), with the mixture left to taste.
//
// Try: set the point light's attenuation to {1, 0, 0}. The floor still darkens outwards. Why?

#include "lesson.hpp"

using namespace lesson;

namespace {

sl::Scene lit_by(const std::vector<sl::Light>& lights, float ambient) {
  sl::Scene scene{
      .camera = {.position = {0, 4, 5}}, .lights = lights, .ambient = sl::Color{ambient}};
  scene.add(sl::make_plane({4, 4}), {.diffuse = {0.8f, 0.8f, 0.8f}, .specular = {0, 0, 0}});
  scene.add(sl::make_sphere(), {.diffuse = {0.3f, 0.7f, 0.4f}},
            sl::placed({0.5f, 0.6f, 0}) * scaled(0.6f));
  return scene;
}

std::vector<Picture> pictures() {
  const sl::Light sun{.direction = {1, -1.5f, -0.7f}};
  const sl::Light bulb{.type = sl::LightType::point,
                       .position = {-0.7f, 1, 0.8f},
                       .color = sl::Color{1.6f},
                       .attenuation = {1, 0, 0.4f}};
  const sl::Light torch{.type = sl::LightType::spot,
                        .position = {-1.5f, 3, 1.5f},
                        .direction = {1.5f, -3, -1.2f},
                        .angle_degrees = 20,
                        .soft_edge_degrees = 4};
  return {{"Ambient", lit_by({}, 0.5f)},
          {"Directional", lit_by({sun}, 0.1f)},
          {"Point, with falloff", lit_by({bulb}, 0.1f)},
          {"Spot", lit_by({torch}, 0.1f)}};
}

}  // namespace

int main(int argc, char** argv) { return lesson::run(argc, argv, pictures); }
