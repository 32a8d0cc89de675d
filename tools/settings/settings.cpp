#include "settings/settings.hpp"

#include <algorithm>
#include <cmath>

#include "settings/showcase.hpp"

namespace viewer {
namespace {

void apply(const MaterialSettings& settings, sl::Material& material) {
  if (settings.diffuse) material.ambient = material.diffuse = *settings.diffuse;
  material.specular = settings.specular.value_or(material.specular);
  material.shininess = settings.shininess.value_or(material.shininess);
  material.two_sided = settings.two_sided.value_or(material.two_sided);
  if (settings.opacity) {
    material.opacity = *settings.opacity;
    material.alpha_mode = sl::AlphaMode::automatic;
  }
  for (sl::Texture* map : {&material.diffuse_map, &material.specular_map, &material.emissive_map,
                           &material.opacity_map, &material.normal_map, &material.bump_map,
                           &material.baked.occlusion_map, &material.baked.light_map}) {
    sl::Sampler sampler = map->sampler();
    sampler.filter = settings.filter.value_or(sampler.filter);
    *map = map->with(sampler);
  }
}

void keep_only(Term term, sl::Scene& scene) {
  if (term != Term::ambient) scene.ambient = sl::Color{0};
  if (term == Term::ambient) scene.lights.clear();
  for (sl::Object& object : scene.objects) {
    object.material.emissive = sl::Color{0};
    if (term != Term::ambient) object.material.baked.light_strength = 0;
    if (term == Term::diffuse) object.material.specular = sl::Color{0};
    if (term == Term::specular) object.material.diffuse = sl::Color{0};
  }
}

void add_normal_lines(sl::NormalsOf which, sl::Scene& scene) {
  const sl::Color color =
      which == sl::NormalsOf::polygons ? sl::Color{1, 0.9f, 0.2f} : sl::Color{0.3f, 1, 1};
  for (const sl::Object& object : std::vector{scene.objects}) {
    // About as long as a polygon is wide, within reason.
    const float share = std::clamp(
        1.5f / std::sqrt(static_cast<float>(object.mesh.polygon_count()) + 1), 0.01f, 0.15f);
    const float length = glm::length(object.mesh.bounds().half_size()) * share;
    scene.objects.push_back({sl::make_normal_lines(object.mesh, which, length),
                             {.diffuse = color},
                             object.transform,
                             {},
                             object.joints});
  }
}

/// How many pixels of a thumbnail the model covers.
std::ptrdiff_t coverage(sl::Scene scene) {
  scene.background_alpha = 0;
  scene.shading = sl::Shading::flat;
  scene.supersampling = 1;
  scene.classroom = {};
  scene.lights.clear();
  sl::Framebuffer thumbnail{48, 48};
  sl::Renderer{{.threads = 1}}.render(scene, thumbnail);
  return std::count_if(thumbnail.pixels().begin(), thumbnail.pixels().end(),
                       [](sl::Pixel pixel) { return pixel != 0; });
}

/// From the front, a little to the right and above; unless the model shows nothing that way, as a
/// one-sided sheet that faces away doesn't.
sl::Camera first_look(const Settings& settings, const sl::Model& model, sl::Scene scene) {
  const float aspect = static_cast<float>(settings.size.x) / static_cast<float>(settings.size.y);
  const sl::Bounds bounds = settings.model.empty() ? showcase_bounds() : model.bounds();
  const auto from = [&](glm::vec3 direction) {
    sl::Camera camera = settings.scene.camera;
    camera.position = direction;
    camera.target = {0, 0, 0};
    return sl::fit_camera(camera, bounds, aspect);
  };
  const glm::vec3 usual = settings.model.empty() ? showcase_direction : glm::vec3{0.38f, 0.3f, 1};
  const bool might_hide =
      !settings.camera.eye && !settings.material.two_sided &&
      std::all_of(scene.objects.begin(), scene.objects.end(), [](const sl::Object& object) {
        return !object.material.two_sided && object.mesh.triangle_count() < 1000;
      });
  if (!might_hide) return from(usual);
  scene.camera = from(usual);
  if (coverage(scene) > 0) return scene.camera;
  scene.camera = from(-usual);
  return coverage(scene) > 0 ? scene.camera : from(usual);
}

}  // namespace

std::vector<sl::Light> lights_of(const Settings& settings) {
  if (settings.own_lights) return settings.scene.lights;
  return settings.model.empty() ? showcase_lights() : sl::default_lights();
}

std::string clip_named(const sl::Model& model, const std::string& name) {
  const std::vector<sl::Clip>& clips = model.rig().clips;
  for (std::size_t i = 0; i < clips.size(); ++i) {
    if (name == std::to_string(i) &&
        std::none_of(clips.begin(), clips.end(),
                     [&](const sl::Clip& clip) { return clip.name == name; }))
      return clips[i].name;
  }
  return name;
}

sl::Scene make_scene(const Settings& settings, const sl::Model& model) {
  sl::Scene scene = settings.scene;
  scene.lights = lights_of(settings);
  for (sl::Light& light : scene.lights) {
    // Two shadows from the default key and fill lights would only confuse.
    const bool may_cast = light.type == sl::LightType::spot ||
                          (light.type == sl::LightType::directional &&
                           (settings.own_lights || &light == scene.lights.data()));
    light.casts_shadows = settings.shadows && may_cast;
    light.shadow_map_size = 2048;
  }
  scene.add(model, settings.clip ? model.pose(clip_named(model, *settings.clip), settings.seconds)
                                 : model.rest_pose());
  for (sl::Object& object : scene.objects) apply(settings.material, object.material);

  const sl::Camera fitted = first_look(settings, model, scene);
  sl::Camera& camera = scene.camera;
  camera.position = settings.camera.eye.value_or(fitted.position);
  camera.target = settings.camera.target.value_or(fitted.target);
  // A close near plane costs this z-buffer no precision, and the eye may go anywhere.
  camera.near_plane = settings.camera.near_plane.value_or(
      std::min({std::max(fitted.near_plane * 0.01f, 1e-29f), 0.01f, camera.far_plane}));
  if (settings.term != Term::all) keep_only(settings.term, scene);
  if (settings.normal_lines) add_normal_lines(*settings.normal_lines, scene);
  return scene;
}

}  // namespace viewer
