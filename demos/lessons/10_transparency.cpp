// Transparency.
//
//   result = alpha * surface + (1 - alpha) * what is behind it
//
// Red over blue is not blue over red, so blended surfaces have to be drawn far to near. Sorting
// whole triangles is the usual way, and fails where they pass through each other. Scanlight keeps
// every blended fragment and sorts them at each pixel.
//
// Adding light, as for fire, is the exception: a sum is the same in any order.
//
// Try: click where the panes overlap, on each side of the line where they cross.

#include "lesson.hpp"

using namespace lesson;

namespace {

std::vector<Picture> pictures() {
  const sl::Mesh pane{
      {.positions = {{-1.1f, -0.9f, 0}, {1.1f, -0.9f, 0}, {1.1f, 0.9f, 0}, {-1.1f, 0.9f, 0}},
       .polygon_sizes = {4}}};
  sl::Scene per_pixel;
  per_pixel.add(pane,
                {.diffuse = {1, 0.15f, 0.1f}, .unlit = true, .two_sided = true, .opacity = 0.7f},
                sl::placed({0, 0.2f, 0}) * turned(35, {0, 1, 0}));
  per_pixel.add(pane,
                {.diffuse = {0.1f, 0.4f, 1}, .unlit = true, .two_sided = true, .opacity = 0.7f},
                sl::placed({0, -0.2f, 0}) * turned(-35, {0, 1, 0}));

  sl::Scene per_triangle = per_pixel;
  per_triangle.classroom.hidden_surfaces = sl::HiddenSurfaces::painter;

  sl::Scene additive = per_pixel;
  for (sl::Object& object : additive.objects) object.material.alpha_mode = sl::AlphaMode::additive;

  return {{"Sorted at each pixel", per_pixel},
          {"Sorted by triangle", per_triangle},
          {"Additive", additive}};
}

}  // namespace

int main(int argc, char** argv) { return lesson::run(argc, argv, pictures); }
