#include "settings.hpp"

#include <algorithm>
#include <array>

#include "showcase.hpp"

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
                           &material.opacity_map, &material.normal_map, &material.bump_map}) {
    sl::Sampler sampler = map->sampler();
    sampler.filter = settings.filter.value_or(sampler.filter);
    *map = map->with(sampler);
  }
}

/// How many pixels of a thumbnail the model covers.
std::ptrdiff_t coverage(sl::Scene scene) {
  scene.background_alpha = 0;
  scene.shading = sl::Shading::flat;
  scene.supersampling = 1;
  sl::Framebuffer thumbnail{48, 48};
  sl::Renderer{{.threads = 1}}.render(scene, thumbnail);
  return std::count_if(thumbnail.pixels().begin(), thumbnail.pixels().end(),
                       [](sl::Pixel pixel) { return pixel != 0; });
}

/// From the front, a little to the right and above; unless the model shows nothing that way, as a
/// one-sided sheet that faces away doesn't.
sl::Camera first_look(const Settings& settings, sl::Scene scene) {
  const float aspect = static_cast<float>(settings.size.x) / static_cast<float>(settings.size.y);
  const sl::Bounds bounds = settings.model.empty() ? showcase_bounds() : scene.bounds();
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

sl::Model load(const Settings& settings) {
  return settings.model.empty() ? make_showcase(settings.load.mesh)
                                : sl::load_model(settings.model, settings.load);
}

sl::Scene make_scene(const Settings& settings, const sl::Model& model) {
  sl::Scene scene = settings.scene;
  if (!settings.own_lights)
    scene.lights = settings.model.empty() ? showcase_lights() : sl::default_lights();
  scene.add(model);
  for (sl::Object& object : scene.objects) apply(settings.material, object.material);

  const sl::Camera fitted = first_look(settings, scene);
  sl::Camera& camera = scene.camera;
  camera.position = settings.camera.eye.value_or(fitted.position);
  camera.target = settings.camera.target.value_or(fitted.target);
  // A close near plane costs this z-buffer no precision, and the eye may go anywhere.
  camera.near_plane = settings.camera.near_plane.value_or(
      std::min({std::max(fitted.near_plane * 0.01f, 1e-29f), 0.01f, camera.far_plane}));
  return scene;
}

std::string_view name_of(sl::Shading shading) {
  constexpr std::array<std::string_view, 4> names{"wireframe", "flat", "gouraud", "phong"};
  return names[static_cast<std::size_t>(shading)];
}

std::string printable(std::string_view text) {
  std::string result{text};
  for (std::size_t i = 0; i < result.size(); ++i) {
    const auto byte = static_cast<unsigned char>(result[i]);
    const bool c1_control = byte == 0xC2 && static_cast<unsigned char>(result[i + 1]) < 0xA0;
    if (byte < ' ' || byte == 0x7F || c1_control) result.replace(i, c1_control ? 2 : 1, "?");
  }
  return result;
}

std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

}  // namespace viewer
