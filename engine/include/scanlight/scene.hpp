#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <scanlight/camera.hpp>
#include <scanlight/classroom.hpp>
#include <scanlight/light.hpp>
#include <scanlight/model.hpp>
#include <scanlight/object.hpp>
#include <vector>

namespace scanlight {

enum class Highlight {
  halfway,     ///< Blinn's: max(N.H, 0)^shininess
  reflection,  ///< Phong's: max(R.V, 0)^shininess
};

struct WireframeOptions {
  bool hide_hidden_lines = false;  ///< Surfaces hide the edges behind them.
  bool diagonals = false;          ///< Also the edges that cut polygons into triangles.
  bool over_shading = false;       ///< Also the visible edges of flat, Gouraud and Phong objects.
  /// Unset, lines over shading are dark and other lines take their material's colour.
  std::optional<Color> color{};
};

/// Thickens evenly with distance from the camera, from nothing at `start` to solid at `end`.
struct Fog {
  float start = 10;
  float end = 50;
  std::optional<Color> color{};  ///< Unset, that of the sky's horizon or of the background.
};

/// A gradient that takes the background's place. Up is +Y.
struct Sky {
  Color zenith{0.25f, 0.45f, 0.8f};
  Color horizon{0.75f, 0.83f, 0.9f};
  Color ground{0.4f, 0.38f, 0.36f};
};

/// Everything that decides a picture, apart from the frame's size. A plain value.
struct Scene {
  Camera camera{};
  Shading shading = Shading::phong;
  std::vector<Light> lights = default_lights();
  Color ambient{0.3f, 0.3f, 0.3f};
  Color background{0.11f, 0.12f, 0.15f};
  float background_alpha = 1;
  Highlight highlight = Highlight::halfway;
  WireframeOptions wireframe{};
  bool linear_light = false;  ///< Decodes colours, lights and blends them linearly, and encodes.
  int supersampling = 1;      ///< Anti-aliasing: N * N samples for each pixel, N from 1 to 4.
  /// Draws over what the frame holds, instead of over the background.
  bool draw_over_frame = false;
  ClassroomOptions classroom{};
  std::optional<Fog> fog{};
  std::optional<Sky> sky{};
  std::vector<Object> objects{};

  /// Returns the new object's index in `objects`.
  std::size_t add(Mesh mesh, Material material = {}, const glm::mat4& transform = glm::mat4{1});

  /// A template so that `add(mesh, {})` still means the default material.
  template <std::same_as<glm::mat4> Matrix>
  std::size_t add(Mesh mesh, const Matrix& transform) {
    return add(std::move(mesh), Material{}, transform);
  }

  /// Adds an object for each part. Returns the index of the first.
  std::size_t add(const Model& model, const glm::mat4& transform = glm::mat4{1});

  std::size_t add(const Model& model, const Pose& pose, const glm::mat4& transform = glm::mat4{1});

  /// For debugging: lines that surfaces can hide.
  void add_line(glm::vec3 from, glm::vec3 to, Color color = {1, 1, 1});
  void add_outline(const Bounds& box, Color color = {1, 1, 1});

  /// Removes the objects, and keeps the camera, the lights and the settings.
  void clear() { objects.clear(); }

  [[nodiscard]] Bounds bounds() const { return bounds_of(objects); }
};

}  // namespace scanlight
