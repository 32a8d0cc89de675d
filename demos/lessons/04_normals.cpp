// Face, averaged and true normals.
//
// Lighting knows a surface only by its normals. All three spheres have the same few polygons, as
// their outlines show.
//
// With each polygon's own normal, the facets show. Averaging the normals of the polygons that meet
// at a vertex guesses at the smooth surface that they stand for. A shape that is made from a
// formula needn't guess: a sphere's true normal points away from its centre. The guess goes wrong
// where a vertex has uneven neighbours, as along the rim of this open bowl.
//
// Try: turn the bowls to look at their rims.

#include "lesson.hpp"

using namespace lesson;

namespace {

sl::MeshData upper_half_of(sl::MeshData data) {
  const std::vector<std::uint32_t> all = std::move(data.indices);
  data.indices = {};
  for (auto corner = all.begin(); corner != all.end(); corner += 3) {
    const float height =
        data.positions[corner[0]].y + data.positions[corner[1]].y + data.positions[corner[2]].y;
    if (height > 0) data.indices.insert(data.indices.end(), corner, corner + 3);
  }
  return data;
}

sl::Scene showing(const sl::Mesh& mesh) {
  sl::Scene scene{.camera = {.position = {0, 1.2f, 3.4f}, .target = {0, 0.35f, 0}}};
  scene.add(mesh, {.diffuse = {0.35f, 0.55f, 0.9f}, .two_sided = true});
  scene.add(sl::make_normal_lines(mesh, sl::NormalsOf::vertices, 0.3f),
            {.diffuse = {1, 0.9f, 0.3f}});
  return scene;
}

std::vector<Picture> pictures() {
  const sl::MeshData bowl = upper_half_of(sl::make_sphere(8, 4).data());
  return {
      {"Face normals",
       showing(sl::Mesh{bowl, {.normals = sl::Normals::angle_weighted, .crease_degrees = 0}})},
      {"Averaged normals",
       showing(sl::Mesh{bowl, {.normals = sl::Normals::angle_weighted, .crease_degrees = 180}})},
      {"True normals", showing(sl::Mesh{bowl})},
  };
}

}  // namespace

int main(int argc, char** argv) { return lesson::run(argc, argv, pictures); }
