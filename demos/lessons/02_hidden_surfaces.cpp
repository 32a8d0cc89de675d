// The z-buffer against the painter's algorithm.
//
// The painter's algorithm sorts triangles and draws them far to near, so each covers what came
// before. But two triangles that pass through each other have no right order: each is in front in
// some places. A z-buffer decides pixel by pixel, by keeping the nearest depth drawn so far, and
// needs no sorting at all.
//
// Try: drag slowly, and watch the painter's picture jump when the order flips.

#include "lesson.hpp"

using namespace lesson;

namespace {

std::vector<Picture> pictures() {
  const sl::Mesh triangle{{.positions = {{-1.2f, -1, 0}, {1.2f, -1, 0}, {0, 1.2f, 0}}}};
  sl::Scene z_buffer;
  z_buffer.add(triangle, {.diffuse = {0.9f, 0.25f, 0.2f}, .two_sided = true},
               sl::placed({-0.2f, 0, 0.1f}) * turned(40, {0, 1, 0}));
  z_buffer.add(triangle, {.diffuse = {0.2f, 0.5f, 0.95f}, .two_sided = true},
               sl::placed({0.2f, 0, 0}) * turned(-40, {0, 1, 0}));

  sl::Scene painter = z_buffer;
  painter.classroom.hidden_surfaces = sl::HiddenSurfaces::painter;

  sl::Scene neither = z_buffer;
  neither.classroom.hidden_surfaces = sl::HiddenSurfaces::none;

  return {{"Z-buffer", z_buffer},
          {"Painter's algorithm", painter},
          {"Neither: the last one drawn", neither}};
}

}  // namespace

int main(int argc, char** argv) { return lesson::run(argc, argv, pictures); }
