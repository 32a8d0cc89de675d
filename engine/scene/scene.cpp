#include <scanlight/scene.hpp>
#include <utility>

#include "scene/components.hpp"

namespace scanlight {

std::vector<Light> default_lights() {
  return {
      {.direction = {0.35f, -0.52f, -0.78f}, .color = {0.74f, 0.73f, 0.7f}, .follows_camera = true},
      {.direction = {-0.75f, 0.2f, -0.63f}, .color = {0.22f, 0.23f, 0.26f}, .follows_camera = true},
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
