#include "frame/view.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <scanlight/frame.hpp>

#include "support/validation.hpp"

namespace scanlight {
namespace {

/// Snapped coordinates stay within 2^22 subpixels of the frame's centre, so they and their
/// differences are exact in a float, and the edge walk's remainders fit in 32 bits.
constexpr int guard_band_pixels = 16000;

float guard_band_for(int size) {
  return static_cast<float>(std::bit_floor(static_cast<unsigned>(2 * guard_band_pixels / size)));
}

float cosine_of(float degrees) { return std::cos(glm::radians(degrees)); }

ViewLight to_view_space(const Light& light, const View& view) {
  const glm::dmat4 view_from_light = light.follows_camera ? glm::dmat4{1} : view.view_from_world;
  const glm::dvec3 direction{view_from_light * glm::dvec4{light.direction, 0}};
  const Attenuation& fade = light.attenuation;
  const bool is_attenuated = fade.constant != 1 || fade.linear != 0 || fade.quadratic != 0;
  const float range = light.type == LightType::directional ? 0 : light.range;
  const float rim_cosine = cosine_of(light.angle_degrees);
  const float core_cosine =
      cosine_of(std::max(light.angle_degrees - light.soft_edge_degrees, 0.0f));
  return {
      .type = light.type,
      .position = glm::vec3{view_from_light * glm::dvec4{light.position, 1}},
      .backward =
          light.type == LightType::point ? glm::vec3{0} : glm::vec3{-glm::normalize(direction)},
      .color = view.working_color(light.color),
      .attenuation = fade,
      .is_attenuated = is_attenuated,
      .fades = is_attenuated || range > 0 || light.type == LightType::spot,
      .rim_cosine = rim_cosine,
      .rim_hardness = 1 / std::max(core_cosine - rim_cosine, 1e-12f),
      .range = range,
      .per_range_squared = range > 0 ? 1 / (range * range) : 0,
      .shadow_maps = {},
      .casts_shadows = false,
  };
}

}  // namespace

double half_height_of(const Camera& camera) {
  if (camera.ortho_height > 0) return double{camera.ortho_height} / 2;
  return std::tan(glm::radians(double{camera.fov_degrees}) / 2);
}

void View::set_lens(const glm::dmat4& new_view_from_world, bool new_perspective, glm::ivec2 size,
                    double sample_width) {
  width = size.x;
  height = size.y;
  view_from_world = new_view_from_world;
  world_from_view = glm::dmat4x3{glm::inverse(view_from_world)};
  perspective = new_perspective;
  const glm::dvec2 half_size = glm::dvec2{size} * sample_width / 2.0;
  clip_from_view = 1.0 / half_size;
  ray_start = {sample_width / 2 - half_size.x, half_size.y - sample_width / 2};
  ray_step = {sample_width, -sample_width};
  guard_band = {guard_band_for(width), guard_band_for(height)};
}

void View::set_camera(const Camera& camera, glm::ivec2 size) {
  const double half_height = half_height_of(camera);
  set_lens(scanlight::view_from_world(camera), camera.ortho_height == 0, size,
           2 * half_height / size.y);
  near_plane = camera.near_plane;
  far_plane = std::min(camera.far_plane, std::numeric_limits<float>::max());
  up = view_from_world[1];
  const float to_unit_distance = perspective ? 1 : 0.4f / static_cast<float>(half_height);
  sky_start = ray_start * to_unit_distance;
  sky_step = ray_step * to_unit_distance;
}

void View::set(const Scene& scene, int frame_width, int frame_height) {
  validate_settings(scene, frame_width, frame_height);
  supersampling = scene.supersampling;
  set_camera(scene.camera, glm::ivec2{frame_width, frame_height} * supersampling);

  highlight = scene.highlight;
  linear_light = scene.linear_light;
  ambient = working_color(scene.ambient);
  const float alpha = scene.background_alpha;
  background = to_pixel(glm::clamp(scene.background, 0.0f, 1.0f) * alpha, alpha);
  keeps_frame = scene.draw_over_frame;

  sky = scene.sky;
  fogged = scene.fog.has_value();
  if (scene.fog) {
    fog_color = working_color(
        glm::clamp(scene.fog->color.value_or(sky ? sky->horizon : scene.background), 0.0f, 1.0f));
    fog_start = scene.fog->start;
    fog_per_unit = 1 / std::max(scene.fog->end - scene.fog->start, 1e-20f);
  }

  shadows = 0;
  lights.clear();
  for (const Light& light : scene.lights) lights.push_back(to_view_space(light, *this));
  has_ranged_lights = std::any_of(lights.begin(), lights.end(),
                                  [](const ViewLight& light) { return light.range > 0; });
}

}  // namespace scanlight
