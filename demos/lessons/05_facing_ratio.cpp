// The facing ratio: the simplest shading there is.
//
// The dot product of two unit vectors is the cosine of the angle between them. With the normal N
// and the direction to the eye V, it is 1 where a surface faces us and 0 where we see it edge-on.
//
// Diffuse lighting is the same idea with the direction to a light, L, in place of V. So a light at
// the eye gives the facing ratio again, and moving the light moves the bright side.
//
// Try: click the middle picture, and find N.L.

#include "lesson.hpp"

using namespace lesson;

namespace {

std::vector<Picture> pictures() {
  sl::Scene facing{.camera = {.position = {0, 0, 3.4f}}, .ambient = {0, 0, 0}};
  facing.add(sl::make_knot(), {.diffuse = {1, 1, 1}, .specular = {0, 0, 0}});

  sl::Scene at_the_eye = facing;
  at_the_eye.lights = {
      {.type = sl::LightType::point, .position = {0, 0, 0}, .follows_camera = true}};

  sl::Scene to_one_side = facing;
  to_one_side.lights = {{.direction = {1, -1, -0.5f}}};

  facing.classroom.inspect = sl::Inspect::facing;
  return {{"N.V", facing},
          {"N.L, with the light at the eye", at_the_eye},
          {"N.L, with the light up to the left", to_one_side}};
}

}  // namespace

int main(int argc, char** argv) { return lesson::run(argc, argv, pictures); }
