// Z-fighting, and depth bias.
//
// The red square lies exactly in the grey one's plane. Their corners snap to the pixel grid
// differently and their depths are rounded differently, so which is nearer changes from place to
// place. More precision doesn't help, because there is no right answer to find.
//
// A depth bias supplies one. It moves a surface towards the camera for the depth test only, so the
// surface is still drawn and lit where it really is.
//
// Try: click a speckle, and compare the two depths.

#include "lesson.hpp"

using namespace lesson;

namespace {

std::vector<Picture> pictures() {
  sl::Scene fighting{.camera = {.position = {1.2f, 2.2f, 2.6f}}};
  fighting.add(sl::make_plane({2.2f, 2.2f}, 7), {.diffuse = {0.8f, 0.8f, 0.8f}});
  const std::size_t decal = fighting.add(sl::make_plane({1.3f, 1.3f}, 9),
                                         {.diffuse = {0.9f, 0.15f, 0.1f}}, turned(20, {0, 1, 0}));

  sl::Scene biased = fighting;
  biased.objects[decal].material.depth_bias = 0.0001f;  // of its distance

  return {{"Two surfaces in one plane", fighting}, {"With a depth bias", biased}};
}

}  // namespace

int main(int argc, char** argv) { return lesson::run(argc, argv, pictures); }
