#include <scanlight/scene.hpp>
#include <utility>

#include "prepared/prepared_mesh.hpp"
#include "support/components.hpp"

namespace scanlight {
namespace {

void place(Object& part, const glm::mat4& world_from_model) {
  part.placement = world_from_model;
  part.transform = world_from_model * part.transform;
}

}  // namespace

std::vector<Light> default_lights() {
  return {
      {.direction = {0.35f, -0.52f, -0.78f}, .color = {0.74f, 0.73f, 0.7f}, .follows_camera = true},
      {.direction = {-0.75f, 0.2f, -0.63f}, .color = {0.22f, 0.23f, 0.26f}, .follows_camera = true},
  };
}

Bounds Bounds::transformed(const glm::mat4& matrix) const {
  const glm::vec3 middle = matrix * glm::vec4{center(), 1};
  const glm::vec3 reach =
      glm::mat3{glm::abs(matrix[0]), glm::abs(matrix[1]), glm::abs(matrix[2])} * half_size();
  const Bounds result{middle - reach, middle + reach};
  return !empty() && is_finite(result.lower) && is_finite(result.upper) ? result : Bounds{};
}

Bounds bounds_of(std::span<const Object> objects) {
  Bounds bounds;
  for (const Object& object : objects) {
    const PreparedMesh* mesh = object.mesh.prepared();
    if (mesh == nullptr) continue;
    // A skinned vertex lies between the places where each of its joints would put it.
    const std::size_t joints = std::min(object.joints.size(), mesh->joint_bounds.size());
    Bounds own = joints == 0 ? mesh->bounds.transformed(object.transform) : Bounds{};
    for (std::size_t i = 0; i < joints; ++i)
      own.include(mesh->joint_bounds[i].transformed(object.transform * object.joints[i]));
    bounds.include(Bounds{own.lower - mesh->view_reach, own.upper + mesh->view_reach});
  }
  return bounds;
}

std::size_t Scene::add(Mesh mesh, Material material, const glm::mat4& transform) {
  objects.push_back({std::move(mesh), std::move(material), transform});
  return objects.size() - 1;
}

std::size_t Scene::add(const Model& model, const glm::mat4& transform) {
  const std::size_t first = objects.size();
  for (const Object& part : model.parts()) place(objects.emplace_back(part), transform);
  return first;
}

std::size_t Scene::add(const Model& model, const Pose& pose, const glm::mat4& transform) {
  std::vector<Object> parts{model.parts().begin(), model.parts().end()};
  model.apply(pose, parts);
  for (Object& part : parts) {
    place(part, transform);
    objects.push_back(std::move(part));
  }
  return objects.size() - parts.size();
}

void Scene::add_line(glm::vec3 from, glm::vec3 to, Color color) {
  static const Mesh along_x{
      {.positions = {{0, 0, 0}, {1, 0, 0}}, .primitive = Primitive::lines, .name = "line"}};
  add(along_x, {.diffuse = color, .depth_bias = 1e-4f},
      glm::mat4{glm::mat4x3{to - from, glm::vec3{0}, glm::vec3{0}, from}});
}

void Scene::add_outline(const Bounds& box, Color color) {
  for (int corner = 0; corner < 8 && !box.empty(); ++corner) {
    for (const int axis : {1, 2, 4}) {
      if ((corner & axis) == 0) add_line(box.corner(corner), box.corner(corner | axis), color);
    }
  }
}

}  // namespace scanlight
