#include "settings/showcase.hpp"

#include <glm/gtc/constants.hpp>

namespace viewer {
namespace {

namespace sl = scanlight;

using sl::placed;

/// A round floor of light and dark tiles.
sl::Mesh make_floor() {
  constexpr int sectors = 24;
  constexpr int rings = 4;
  sl::MeshData floor{.name = "floor"};
  for (int ring = 0; ring < rings; ++ring) {
    for (int sector = 0; sector < sectors; ++sector) {
      const float shade = (ring + sector) % 2 == 0 ? 1 : 0.72f;
      for (const glm::ivec2 corner : {glm::ivec2{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
        const float radius = 0.8f + 0.72f * static_cast<float>(ring + corner.x);
        const float angle =
            glm::two_pi<float>() * static_cast<float>((sector + corner.y) % sectors) / sectors;
        floor.positions.emplace_back(radius * std::sin(angle), 0, radius * std::cos(angle));
        floor.colors.emplace_back(glm::vec3{shade}, 1);
      }
      floor.polygon_sizes.push_back(4);
    }
  }
  return sl::Mesh{floor};
}

}  // namespace

sl::Model make_showcase(const sl::MeshOptions& options) {
  const auto glossy = [](sl::Color color, float shininess) {
    return sl::Material{.diffuse = color, .specular = sl::Color{0.75f}, .shininess = shininess};
  };
  const sl::Material stone{.diffuse = {0.42f, 0.46f, 0.55f},
                           .specular = sl::Color{0.12f},
                           .shininess = 20,
                           .two_sided = true};
  std::vector<sl::Object> parts{
      {sl::make_knot(0.21f, 72, 10), glossy({0.95f, 0.68f, 0.2f}, 60),
       placed({0, 1.62f, 0}, glm::vec3{1.15f}, 12)},
      {sl::make_sphere(14, 8), glossy({0.85f, 0.16f, 0.16f}, 70),
       placed({-2.15f, 0.8f, 0.9f}, glm::vec3{0.8f})},
      {sl::make_torus(0.42f, 16, 9), glossy({0.1f, 0.68f, 0.62f}, 50),
       placed({2.15f, 0.68f, 0.9f}, glm::vec3{0.62f}, 52, {1, 0, 0.45f})},
      {sl::make_cone(10), glossy({0.58f, 0.38f, 0.88f}, 30),
       placed({2.3f, 1.05f, -1.6f}, {0.6f, 1.05f, 0.6f})},
      {sl::make_box(), glossy({0.22f, 0.45f, 0.9f}, 25),
       placed({-2.2f, 0.95f, -1.7f}, {0.9f, 1.9f, 0.9f}, 35)},
      {sl::make_cylinder(24), stone, placed({0, 0.15f, 0}, {0.8f, 0.15f, 0.8f})},
      {make_floor(), stone},
  };
  if (options.normals != sl::Normals::given) {
    for (sl::Object& part : parts) part.mesh = sl::Mesh{part.mesh.data(), options};
  }
  return sl::Model{std::move(parts)};
}

std::vector<sl::Light> showcase_lights() {
  return {
      {.direction = {0.5f, -0.55f, -0.65f}, .color = {0.5f, 0.5f, 0.5f}, .follows_camera = true},
      {.type = sl::LightType::point,
       .position = {3.5f, 2.5f, 3.5f},
       .color = {0.3f, 0.36f, 0.5f},
       .attenuation = {1, 0, 0.01f}},
      {.type = sl::LightType::spot,
       .position = {-1.2f, 6, 3},
       .direction = {1.2f, -6, -2.1f},
       .color = {0.55f, 0.48f, 0.36f},
       .angle_degrees = 17,
       .soft_edge_degrees = 2},
  };
}

sl::Bounds showcase_bounds() { return {{-2.9f, 0, -0.2f}, {2.9f, 2.9f, 1.1f}}; }

}  // namespace viewer
