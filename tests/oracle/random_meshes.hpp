#pragma once

// Small random meshes, about two units across, that leave the engine nothing to make up.

#include <numbers>

#include "oracle/world.hpp"
#include "support/random.hpp"

namespace oracle {

using test::Random;

inline glm::vec3 random_direction(Random& random) {
  return glm::normalize(random.vector() + glm::vec3{0, 1e-3f, 0});
}

/// A bent sheet of triangles, whose normals and tangents only roughly follow it.
inline sl::MeshData random_sheet(Random& random) {
  const int cells = random.integer(1, 3);
  const float bend = random.number(-0.6f, 0.6f);
  const float handedness = random.chance(0.3f) ? -1 : 1;
  sl::MeshData mesh;
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column) {
      const glm::vec2 uv = glm::vec2{column, row} / static_cast<float>(cells);
      const float x = 2 * uv.x - 1, y = 1 - 2 * uv.y;
      const glm::vec3 normal =
          glm::normalize(glm::vec3{-2 * bend * x, 0, 1} + random.vector(-0.3f, 0.3f));
      mesh.positions.push_back(glm::vec3{x, y, bend * x * x} + random.vector(-0.1f, 0.1f));
      mesh.normals.push_back(normal);
      mesh.tangents.emplace_back(glm::normalize(glm::cross({0, 1, 0}, normal)), handedness);
      mesh.uvs.push_back(uv + glm::vec2{random.vector(-0.05f, 0.05f)});
      mesh.second_uvs.push_back(glm::vec2{uv.y, uv.x} * 0.7f + glm::vec2{random.vector(0, 0.1f)});
      const glm::vec4 color{random.vector(0.2f, 1), random.number(0.5f, 1)};
      mesh.colors.push_back(color);
      if (row == 0 || column == 0) continue;
      const auto here = static_cast<std::uint32_t>(mesh.positions.size() - 1);
      const std::uint32_t above = here - cells - 1;
      mesh.indices.insert(mesh.indices.end(), {here, above, above - 1, here, above - 1, here - 1});
      mesh.polygon_sizes.insert(mesh.polygon_sizes.end(), {3, 3});
    }
  }
  return mesh;
}

/// One flat polygon. Its attributes are linear across it, so it can be cut into triangles any way.
inline sl::MeshData random_panel(Random& random) {
  const auto corners = static_cast<std::uint32_t>(random.integer(4, 6));
  const glm::vec4 color_slope{random.vector(-0.25f, 0.25f), random.number(-0.2f, 0.2f)};
  sl::MeshData mesh{.polygon_sizes = {corners}};
  for (std::uint32_t i = 0; i < corners; ++i) {
    const float turns =
        (static_cast<float>(i) + random.number(0, 0.5f)) / static_cast<float>(corners);
    const float angle = 2 * std::numbers::pi_v<float> * turns;
    const float x = 1.3f * std::cos(angle), y = 1.3f * std::sin(angle);
    mesh.indices.push_back(i);
    mesh.positions.emplace_back(x, y, 0);
    mesh.normals.emplace_back(0, 0, 1);
    mesh.tangents.emplace_back(1, 0, 0, 1);
    mesh.uvs.emplace_back(0.5f + x / 2, 0.5f - y / 2);
    mesh.second_uvs.emplace_back(0.4f + y / 3, 0.6f + x / 3);
    mesh.colors.push_back(0.65f + color_slope * x);
  }
  return mesh;
}

/// Gives each vertex four of five joints. One of them dominates, so that their sum is far from
/// flat even if some of them mirror.
inline void add_random_skin(sl::MeshData& mesh, Random& random) {
  for (const glm::vec3& position : mesh.positions) {
    const int main_joint = position.x < 0.2f ? 0 : 1, slot = random.integer(0, 3);
    const glm::vec3 others = random.vector(0, 0.07f);
    glm::uvec4 joints{2, 3, 4, main_joint};
    glm::vec4 weights{others, 1 - others.x - others.y - others.z};
    std::swap(joints[3], joints[slot]);
    std::swap(weights[3], weights[slot]);
    mesh.joints.push_back(joints);
    mesh.weights.push_back(weights);
  }
}

}  // namespace oracle
