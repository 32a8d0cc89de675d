// A triangle, and the fill rule.
//
// Each scanline crosses two of a triangle's edges, and the pixels between the crossings are a span.
// Values given at the corners, here red, green and blue, are interpolated down the edges and along
// the spans.
//
// A pixel belongs to a triangle if its centre is inside. A centre exactly on an edge belongs to it
// only if that is a top or a left edge. The square on the right has centres on all of its edges and
// on its diagonal, and its two halves add light: a pixel drawn twice would be brighter, and one
// that was missed would be dark.
//
// Try: click a pixel of the diagonal, and see which half has it.

#include "lesson.hpp"

using namespace lesson;

namespace {

std::vector<Picture> pictures() {
  sl::Scene colors;
  colors.add(sl::Mesh{{.positions = {{-1.3f, -1.2f, 0}, {1.4f, -0.8f, 0}, {0, 1.2f, 0}},
                       .colors = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}}}},
             {.diffuse = {1, 1, 1}, .unlit = true, .two_sided = true});

  // This camera sees 12 by 12 pixels, with (x, -y) at pixel position (x, y).
  sl::Scene square{.camera = sl::screen_camera(12, 12)};
  const glm::vec3 top_left{2.5f, -2.5f, 0}, top_right{9.5f, -2.5f, 0};
  const glm::vec3 bottom_left{2.5f, -9.5f, 0}, bottom_right{9.5f, -9.5f, 0};
  sl::Material glow{
      .diffuse = {0.8f, 0.3f, 0}, .unlit = true, .alpha_mode = sl::AlphaMode::additive};
  square.add(sl::Mesh{{.positions = {top_left, bottom_right, top_right}}}, glow);
  glow.diffuse = {0, 0.4f, 0.8f};
  square.add(sl::Mesh{{.positions = {top_left, bottom_left, bottom_right}}}, glow);

  return {{"Colours interpolated from the corners", colors},
          {"The same, at 20 by 20 pixels", colors, 15},
          {"Each pixel belongs to one half", square, 25}};
}

}  // namespace

int main(int argc, char** argv) { return lesson::run(argc, argv, pictures); }
