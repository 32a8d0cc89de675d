// The highlight that flat and Gouraud shading miss.
//
// The three modes use the same lighting equation and differ only in where they ask it: once for a
// polygon, at each vertex, or at each pixel. This highlight falls inside a polygon, away from its
// centre and its corners. Gouraud shading can only mix the colours that the corners got, and no
// mixture of dull colours is bright. Phong shading interpolates the normal instead, and finds it.
//
// Try: drag, and watch Gouraud's highlight flare up whenever it passes over a vertex.

#include "lesson.hpp"

using namespace lesson;

namespace {

std::vector<Picture> pictures() {
  sl::Scene phong{.camera = {.position = {0, 0, 3.4f}},
                  .lights = {{.direction = {0.55f, -0.55f, -1}}}};
  phong.add(sl::make_sphere(8, 4),
            {.diffuse = {0.6f, 0.1f, 0.15f}, .specular = {1, 1, 1}, .shininess = 200});

  sl::Scene flat = phong;
  flat.shading = sl::Shading::flat;
  sl::Scene gouraud = phong;
  gouraud.shading = sl::Shading::gouraud;

  return {{"Flat: once for each polygon", flat},
          {"Gouraud: at each vertex", gouraud},
          {"Phong: at each pixel", phong}};
}

}  // namespace

int main(int argc, char** argv) { return lesson::run(argc, argv, pictures); }
