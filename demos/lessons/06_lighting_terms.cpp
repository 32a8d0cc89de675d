// Ambient, diffuse and specular.
//
//   I = ambient * ka + color * (kd * N.L + ks * (N.H)^shininess)
//
// Ambient light stands in for all that has bounced around the room, so it is the same everywhere
// and shows no shape. Diffuse light follows the angle to the lamp, and looks the same from
// anywhere. The specular highlight is a blurred mirror image of the lamp: it has the lamp's colour,
// not the surface's, and it moves when the eye does.
//
// Try: drag, and see which of the three slides over the surface.

#include "lesson.hpp"

using namespace lesson;

namespace {

sl::Scene sphere_with(sl::Color ambient, sl::Color diffuse, sl::Color specular) {
  sl::Scene scene{.camera = {.position = {0, 0, 3.4f}},
                  .lights = {{.direction = {1, -1, -1.2f}}},
                  .ambient = sl::Color{0.25f}};
  scene.add(sl::make_sphere(),
            {.diffuse = diffuse, .specular = specular, .shininess = 50, .ambient = ambient});
  return scene;
}

std::vector<Picture> pictures() {
  const sl::Color none{0}, orange{0.8f, 0.4f, 0.1f}, white{0.7f};
  return {{"Ambient", sphere_with(orange, none, none)},
          {"Diffuse", sphere_with(none, orange, none)},
          {"Specular", sphere_with(none, none, white)},
          {"Their sum", sphere_with(orange, orange, white)}};
}

}  // namespace

int main(int argc, char** argv) { return lesson::run(argc, argv, pictures); }
