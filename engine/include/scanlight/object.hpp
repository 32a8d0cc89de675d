#pragma once

#include <glm/glm.hpp>
#include <optional>
#include <scanlight/glm_layout.hpp>
#include <scanlight/material.hpp>
#include <scanlight/mesh.hpp>
#include <span>
#include <vector>

namespace scanlight {

enum class Shading {
  wireframe,  ///< Polygon edges, unlit.
  flat,       ///< Lit once for each polygon.
  gouraud,    ///< Lit at each vertex; the colours are interpolated.
  phong,      ///< The normals are interpolated; lit at each pixel.
};

/// One instance of a mesh. Any number of objects can share the mesh.
struct Object {
  Mesh mesh{};
  Material material{};
  glm::mat4 transform{1};            ///< From model space to world space; affine.
  std::optional<Shading> shading{};  ///< Overrides the scene's.
  std::vector<glm::mat4> joints{};   ///< For a skinned mesh: from the mesh's space to model space.
  /// For a part of a model: where `Scene::add` put that model in the world. `transform` includes it
  /// already. Only `Model::apply` reads it, to put each new pose in the same place; change it to
  /// move the model from the next pose on.
  glm::mat4 placement{1};
};

/// A world-space box around the objects.
[[nodiscard]] Bounds bounds_of(std::span<const Object> objects);

}  // namespace scanlight
