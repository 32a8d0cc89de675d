#pragma once

// What to show and how: the command line's wishes, and the scene that they make of a model.

#include <filesystem>
#include <optional>
#include <scanlight/io.hpp>
#include <scanlight/scanlight.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace viewer {

namespace sl = scanlight;

/// Whatever is unset is fitted to the model.
struct CameraSettings {
  std::optional<glm::vec3> eye, target;
  std::optional<float> near_plane;
};

/// Whatever is set overrides every material.
struct MaterialSettings {
  std::optional<sl::Color> diffuse, specular;
  std::optional<float> shininess, opacity;
  std::optional<bool> two_sided;
  std::optional<sl::Filter> filter;
};

struct Settings {
  std::filesystem::path model;  ///< Empty for the built-in scene.
  sl::LoadOptions load;
  glm::ivec2 size{1280, 720};
  sl::RendererOptions renderer;

  sl::Scene scene;  ///< Without objects. Its lights count only if `own_lights` is set.
  bool own_lights = false;
  CameraSettings camera;
  MaterialSettings material;
};

/// The file, or the built-in scene.
[[nodiscard]] sl::Model load(const Settings& settings);

[[nodiscard]] sl::Scene make_scene(const Settings& settings, const sl::Model& model);

/// In lower case, as --mode takes it.
[[nodiscard]] std::string_view name_of(sl::Shading shading);

/// Text from a file, made safe for a terminal: control characters become question marks.
[[nodiscard]] std::string printable(std::string_view text);

[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);

}  // namespace viewer
