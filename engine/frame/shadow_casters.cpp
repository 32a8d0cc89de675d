// A shadow needs two surfaces, one behind the other. A convex object, such as a floor or a slab,
// has no two such surfaces of its own, so it only has shadows where it overlaps another object.
// That is exact, whatever the object is for, and it spares a vast floor a vast map.

#include "frame/shadow_casters.hpp"

#include <cmath>
#include <numbers>

#include "prepared/fetch.hpp"
#include "prepared/prepared_texture.hpp"
#include "support/components.hpp"

namespace scanlight {
namespace {

/// Van Oosterom and Strackee's formula, for corners measured from the point that looks.
double solid_angle(const glm::dmat3& corners) {
  const glm::dvec3 a = glm::normalize(corners[0]), b = glm::normalize(corners[1]),
                   c = glm::normalize(corners[2]);
  return 2 * std::atan2(std::abs(glm::dot(a, glm::cross(b, c))),
                        1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
}

/// Whether a mesh is a closed convex solid that faces outwards, with the eye outside it. Only a
/// mesh of one cluster is examined, as this is done for each frame.
bool is_seen_as_convex(const PreparedMesh& mesh, glm::dvec3 eye) {
  if (mesh.clusters.size() > 1) return false;
  const Cluster& cluster = mesh.clusters.front();
  const int count = static_cast<int>(cluster.vertices.count);
  const auto vertex = [&](int index) {
    return glm::dvec3{
        to_glm(plain::fetch3<float>({mesh.vertices, cluster.vertices, index}, Attribute::x))};
  };
  glm::dvec3 middle{0};
  for (int i = 0; i < count; ++i) middle += vertex(i) / static_cast<double>(count);

  bool eye_is_outside = false;
  double covered = 0;
  for (const int word : std::span{mesh.triangles}.first(cluster.triangles.count)) {
    glm::dmat3 corners;
    for (int k = 0; k < 3; ++k) corners[k] = vertex(plain::vertex_at(word, k)) - middle;
    const glm::dvec3 outward = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (glm::dot(outward, corners[0]) < 0) return false;  // a room, seen through its near walls
    const double limit = glm::dot(outward, corners[0]) * (1 + 1e-5);
    for (int i = 0; i < count; ++i) {
      if (glm::dot(outward, vertex(i) - middle) > limit) return false;
    }
    eye_is_outside = eye_is_outside || glm::dot(outward, eye - middle) > limit;
    covered += solid_angle(corners);
  }
  return eye_is_outside && std::abs(covered - 4 * std::numbers::pi) < 1e-4;
}

double distance_to(const Bounds& box, glm::dvec3 point) {
  return glm::distance(point, glm::clamp(point, glm::dvec3{box.lower}, glm::dvec3{box.upper}));
}

/// The inside of a two-sided solid shows through any hole, and where the near plane cuts it open.
bool may_show_inside(const Object& object, const Bounds& box, const Camera& camera) {
  const Material& material = object.material;
  const bool has_alpha = object.mesh.prepared()->translucent || material.opacity_map ||
                         (material.diffuse_map && material.diffuse_map.prepared()->has_alpha);
  const double near_reach = 8 * (std::abs(double{camera.near_plane}) + camera.ortho_height);
  return material.two_sided && ((has_alpha && material.alpha_mode != AlphaMode::opaque) ||
                                distance_to(box, camera.position) < near_reach);
}

bool cannot_shadow_itself(const Object& object, const Bounds& box, const Camera& camera) {
  const PreparedMesh& mesh = *object.mesh.prepared();
  if (!object.joints.empty() || mesh.view_reach > 0) return false;
  const glm::vec3 size = mesh.bounds.upper - mesh.bounds.lower;
  if (std::min({size.x, size.y, size.z}) == 0) return true;  // it is flat
  const glm::dvec3 eye{glm::inverse(glm::dmat4{object.transform}) * glm::dvec4{camera.position, 1}};
  return !may_show_inside(object, box, camera) && is_seen_as_convex(mesh, eye);
}

LightRect outline_of(const Bounds& box, const glm::dmat4& light_from_world) {
  const glm::dvec3 lower = box.lower, upper = box.upper;
  const glm::dvec2 middle{light_from_world * glm::dvec4{(lower + upper) / 2.0, 1}};
  glm::dvec2 reach{rounding_of(box)};
  for (int axis = 0; axis < 3; ++axis)
    reach += glm::abs(glm::dvec2{light_from_world[axis]}) * (upper[axis] - lower[axis]) / 2.0;
  return {middle - reach, middle + reach};
}

/// Whether light that travels this way meets `first` before it can meet `second`, if it meets both.
bool is_wholly_before(const Bounds& first, const Bounds& second, glm::dvec3 direction) {
  for (int axis = 0; axis < 3; ++axis) {
    if (direction[axis] >= 0 && first.upper[axis] <= second.lower[axis]) return true;
    if (direction[axis] <= 0 && first.lower[axis] >= second.upper[axis]) return true;
  }
  return false;
}

}  // namespace

double rounding_of(const Bounds& box) { return 1e-6 * largest_of(glm::max(-box.lower, box.upper)); }

void ShadowCasters::measure(const Scene& scene) {
  objects_.clear();
  everything_ = {};
  nearest_ = std::numeric_limits<double>::infinity();
  const Object* largest = nullptr;
  std::size_t largest_index = 0;
  float largest_size = 0;
  for (const Object& object : scene.objects) {
    const Bounds box = bounds_of({&object, 1});
    if (box.empty()) continue;
    const bool casts = object.material.casts_shadows && object.mesh.triangle_count() > 0;
    const float size = largest_of(box.half_size());
    if (casts && size > largest_size) {
      largest = &object;
      largest_index = objects_.size();
      largest_size = size;
    }
    objects_.push_back({box, casts, !object.material.unlit || object.material.shader});
    everything_.include(box);

    // From inside a box, there is no telling how near its surfaces are. They are taken to be a
    // fair way off for its size, and for the camera's near plane.
    const double distance = distance_to(box, scene.camera.position);
    nearest_ = std::min(nearest_,
                        std::max(distance, std::min(size / 8.0, 128.0 * scene.camera.near_plane)));
  }
  const bool is_convex = largest != nullptr &&
                         cannot_shadow_itself(*largest, objects_[largest_index].box, scene.camera);
  convex_ = is_convex ? &objects_[largest_index] : nullptr;
}

double ShadowCasters::rounding_at(glm::dvec3 point) const {
  double most = 1e-6 * largest_of(glm::abs(point));
  for (const Measured& object : objects_) {
    const double own = rounding_of(object.box);
    if (object.casts && distance_to(object.box, point) <= own) most = std::max(most, own);
  }
  return most;
}

void ShadowCasters::look_from(const glm::dmat4& light_from_world) {
  const glm::dvec3 direction = -glm::transpose(light_from_world)[2];
  const LightRect convex_outline =
      convex_ != nullptr ? outline_of(convex_->box, light_from_world) : LightRect{};
  outlines_.clear();
  for (const Measured& object : objects_) {
    if (&object == convex_) continue;
    if (object.casts) {
      outlines_.push_back(outline_of(object.box, light_from_world));
    } else if (object.receives && convex_ != nullptr &&
               !is_wholly_before(object.box, convex_->box, direction)) {
      outlines_.push_back(overlap(outline_of(object.box, light_from_world), convex_outline));
    }
  }
}

}  // namespace scanlight
