#include <scanlight/scene.hpp>
#include <utility>

#include "scene/components.hpp"

namespace scanlight {

std::vector<Light> default_lights() {
  return {
      {.direction = {0.45f, -0.6f, -0.66f}, .color = {0.72f, 0.71f, 0.68f}, .follows_camera = true},
      {.direction = {-0.8f, 0.15f, -0.58f}, .color = {0.24f, 0.25f, 0.28f}, .follows_camera = true},
  };
}

Bounds bounds_of(std::span<const Object> objects) {
  Bounds bounds;
  for (const Object& object : objects) {
    const Bounds own = object.mesh.bounds();
    for (int i = 0; i < 8 && !own.empty(); ++i) {
      const glm::vec3 corner{object.transform * glm::vec4{own.corner(i), 1}};
      if (is_finite(corner)) bounds.include(corner);
    }
  }
  return bounds;
}

Model::Model(std::vector<Object> parts, std::vector<std::string> warnings)
    : contents_{std::make_shared<const Contents>(Contents{std::move(parts), std::move(warnings)})} {
}

std::size_t Scene::add(Mesh mesh, Material material, const glm::mat4& transform) {
  objects.push_back({std::move(mesh), std::move(material), transform});
  return objects.size() - 1;
}

std::size_t Scene::add(const Model& model, const glm::mat4& transform) {
  const std::size_t first = objects.size();
  for (const Object& part : model.parts())
    objects.emplace_back(part).transform = transform * part.transform;
  return first;
}

}  // namespace scanlight
