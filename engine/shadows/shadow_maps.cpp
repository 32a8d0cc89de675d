#include "shadows/shadow_maps.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "support/components.hpp"
#include "tiled/tiled_driver.hpp"

namespace scanlight {
namespace {

/// Texels kept clear at a map's edges, where the 4x4 filter can't reach.
constexpr float border = 4;

/// A floor can be vast, and shadows nothing. Fitting the map to it would blur everything else.
bool is_ground(const Bounds& box, const Bounds& everything) {
  const glm::vec3 size = box.half_size();
  const bool is_flat = size.y <= 0.02f * std::min(size.x, size.z);
  const bool is_large =
      size.x * size.z >= 0.5f * everything.half_size().x * everything.half_size().z;
  return is_flat && is_large &&
         box.lower.y <= everything.lower.y + 0.02f * everything.half_size().y;
}

/// The part of the camera's view that needs shadows, in the light's space.
Bounds frustum_bounds(const Scene& scene, const Light& light, float aspect,
                      const Bounds& everything, const glm::dmat4& light_from_world) {
  const Camera& camera = scene.camera;
  float reach =
      std::min(-everything.transformed(view_from_world(camera)).lower.z, camera.far_plane);
  if (light.shadow_distance > 0) reach = std::min(reach, light.shadow_distance);
  if (scene.fog) reach = std::min(reach, scene.fog->end);
  Bounds bounds;
  for (int i = 0; i < 8; ++i) {
    const glm::vec3 corner = Bounds{{0, 0, camera.near_plane}, {aspect, 1, reach}}.corner(i);
    bounds.include(glm::vec3{
        light_from_world * glm::dvec4{screen_to_world(camera, {aspect, 1}, corner, corner.z), 1}});
  }
  return bounds;
}

/// An orthographic camera around what both casts shadows and can be seen.
Camera fit_directional(const Scene& scene, const Light& light, glm::vec3 direction, float aspect) {
  const Camera facing{.position = {0, 0, 0}, .target = direction};
  const glm::dmat4 light_from_world = view_from_world(facing);
  const Bounds everything = scene.bounds();
  Bounds casters;
  for (const Object& object : scene.objects) {
    const Bounds box = bounds_of({&object, 1});
    if (object.material.casts_shadows && !box.empty() && !is_ground(box, everything))
      casters.include(box.transformed(light_from_world));
  }
  const Bounds seen = frustum_bounds(scene, light, aspect, everything, light_from_world);
  const Bounds needed{glm::max(casters.lower, seen.lower), glm::min(casters.upper, seen.upper)};
  const glm::vec2 half_size = needed.half_size();
  if (casters.empty() ||
      !(half_size.x >= 0 && half_size.y >= 0 && half_size.x + half_size.y > 1e-20f &&
        half_size.x + half_size.y < 1e30f)) {
    return {.position = {0, 0, 0},
            .target = direction,
            .ortho_height = 1,
            .near_plane = 0,
            .far_plane = 0};
  }

  // The size goes in steps and the centre in whole texels, or edges would crawl as the camera
  // moves.
  const auto texels = static_cast<float>(light.shadow_map_size);
  const float height = std::exp2(std::ceil(4 * std::log2(2 * std::max(half_size.x, half_size.y) *
                                                         texels / (texels - 2 * border))) /
                                 4);
  const glm::vec2 center =
      glm::round(glm::vec2{needed.center()} * (texels / height)) * (height / texels);
  const glm::vec3 eye{glm::transpose(light_from_world) * glm::dvec4{center, casters.upper.z, 0}};
  return {.position = eye,
          .target = eye + direction * std::max(height, largest_of(glm::abs(eye))),
          .ortho_height = height,
          .near_plane = -std::numeric_limits<float>::max()};
}

}  // namespace

Camera shadow_camera(const Scene& scene, const Light& light, float aspect) {
  const glm::dmat4 world_from_light =
      light.follows_camera ? glm::inverse(view_from_world(scene.camera)) : glm::dmat4{1};
  const glm::vec3 direction =
      unit_or_zero(glm::dvec3{world_from_light * glm::dvec4{light.direction, 0}});
  if (light.type == LightType::directional) return fit_directional(scene, light, direction, aspect);

  const glm::vec3 eye{world_from_light * glm::dvec4{light.position, 1}};
  const float slope = std::tan(glm::radians(std::clamp(light.angle_degrees, 0.01f, 80.0f))) *
                      (1 + 2 * border / static_cast<float>(light.shadow_map_size));
  return {.position = eye,
          .target = eye + direction * std::max(1.0f, largest_of(glm::abs(eye))),
          .fov_degrees = 2 * glm::degrees(std::atan(slope)),
          .near_plane = scene.camera.ortho_height > 0 ? 1e-4f * scene.camera.ortho_height
                                                      : scene.camera.near_plane};
}

void ShadowMaps::draw(const Scene& scene, View& view, const DepthPass& draw_depths) {
  std::size_t used = 0;
  for (std::size_t index = 0; index < scene.lights.size(); ++index) {
    const Light& light = scene.lights[index];
    if (!light.casts_shadows) continue;
    const Camera camera = shadow_camera(
        scene, light, static_cast<float>(view.width) / static_cast<float>(view.height));
    if (camera.far_plane == 0) continue;  // nothing casts a shadow that could be seen
    if (used == maps_.size()) maps_.emplace_back();
    ShadowMap& map = maps_[used++];
    map.size = light.shadow_map_size;
    map.depths.resize(static_cast<std::size_t>(map.size) * map.size);
    light_view_.set_camera(camera, map.size, map.size);
    light_view_.depth_only = true;
    draw_depths(light_view_, map.depths.data());

    // To x and y in texels (times w), less two so as to land on the first of the 4x4; and distance.
    const glm::dvec2 scale = 1.0 / glm::dvec2{light_view_.ray_step};
    const double middle = map.size / 2.0 - 1.5;
    map.perspective = light_view_.perspective;
    glm::dmat4 texels_from_light = glm::scale(glm::dmat4{1}, {scale, -1});
    texels_from_light[map.perspective ? 2 : 3] +=
        glm::dvec4{middle, middle, 0, 0} * (map.perspective ? -1.0 : 1.0);
    map.texels_from_view = glm::dmat4x3{texels_from_light * light_view_.view_from_world *
                                        glm::inverse(view.view_from_world)};
    map.bias =
        light_view_.ray_step.x;  // a texel's width: in world units, or as a share of the distance
    view.lights[index].shadow_map = &map;
    ++view.shadows;
  }
}

LoneView::LoneView(const Scene& scene, glm::ivec2 frame_size, CpuTarget target) {
  set(scene, frame_size.x, frame_size.y);
  shadow_maps.draw(scene, *this, [&](const View& light_view, float* depths) {
    TiledDriver driver{target == CpuTarget::best ? supported_targets().front() : target, 1};
    driver.pose(scene);
    driver.render(scene, light_view, {{}, depths});
  });
}

}  // namespace scanlight
