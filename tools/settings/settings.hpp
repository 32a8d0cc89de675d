#pragma once

// What to show and how: the command line's wishes, and the scene that they make of a model.

#include <filesystem>
#include <optional>
#include <scanlight/io.hpp>
#include <scanlight/scanlight.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "io/files/paths.hpp"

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

/// One term of the lighting equation, to show alone.
enum class Term { all, ambient, diffuse, specular };

struct Settings {
  std::filesystem::path model;  ///< Empty for the built-in scene.
  sl::LoadOptions load{.try_in_child = true};
  glm::ivec2 size{1280, 720};
  sl::RendererOptions renderer;

  sl::Scene scene;  ///< Without objects. Its lights count only if `own_lights` is set.
  bool own_lights = false;
  CameraSettings camera;
  MaterialSettings material;
  std::optional<std::string> clip;
  float seconds = 0;  ///< Into the clip.
  bool shadows = false;
  bool side_by_side = false;  ///< All four modes, each in a quarter of the picture.
  Term term = Term::all;
  std::optional<sl::NormalsOf> normal_lines;
};

/// The user's lights, or those that come with the scene.
[[nodiscard]] std::vector<sl::Light> lights_of(const Settings& settings);

/// A clip goes by its name or its number.
[[nodiscard]] std::string clip_named(const sl::Model& model, const std::string& name);

[[nodiscard]] sl::Scene make_scene(const Settings& settings, const sl::Model& model);

using sl::to_utf8;

}  // namespace viewer
