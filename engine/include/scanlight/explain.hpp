#pragma once

// Why a pixel has its colour. The stepwise driver draws it, and the same stages give every number.
// Positions and directions are in view space unless they say otherwise.

#include <array>
#include <optional>
#include <scanlight/cpu_target.hpp>
#include <scanlight/scene.hpp>
#include <string>
#include <vector>

namespace scanlight {

/// One light's part in a lighting call.
struct LightStory {
  LightType type = LightType::directional;
  Color color{0};
  glm::vec3 to_light{0};  ///< L
  float falloff = 0;
  float n_dot_l = 0;
  glm::vec3 mirror{0};  ///< H, or R for reflection highlights.
  float cosine = 0;     ///< N.H or R.V
  float highlight = 0;  ///< The cosine to the power of the shininess.
  Color diffuse{0};     ///< color * falloff * kd * N.L
  Color specular{0};    ///< color * falloff * ks * highlight
};

struct LightingStory {
  std::string place;  ///< "pixel", "polygon", or "vertex a", b or c.
  glm::vec3 position{0};
  glm::vec3 normal{0};  ///< N
  glm::vec3 to_eye{0};  ///< V; zero if the material has no highlight.
  Color kd{0}, ks{0};   ///< After the maps and the vertex colour, like `ambient` and `emissive`.
  float shininess = 0;
  Color ambient{0};  ///< The ambient light times ka, and what a light map adds.
  Color emissive{0};
  std::vector<LightStory> lights;
  Color body{0};       ///< Ambient and diffuse.
  Color highlight{0};  ///< Specular.
};

struct TexelStory {
  std::string map;  ///< "diffuse", "normal" and so on.
  glm::vec2 uv{0};
  glm::ivec2 texture_size{0};
  float mip_level = 0;
  glm::vec4 value{0};
};

struct CornerStory {
  glm::vec3 model{0};
  glm::vec4 clip{0};  ///< x, y, distance and w.
};

/// Where an edge meets a scanline.
struct Crossing {
  glm::vec2 from{0}, to{0};  ///< The edge, on the screen.
  float x = 0;
};

/// The values that a span carries, at one pixel.
struct Interpolated {
  float depth = 0;
  std::optional<Color> color;       ///< The lit colour without any maps, or the vertices' own.
  std::optional<glm::vec3> normal;  ///< Before it is made unit length.
  std::optional<glm::vec2> uv;      ///< Those of the first map, after its transforms.
};

/// A triangle or line on one scanline.
struct SpanStory {
  std::size_t object = 0;    ///< In `Scene::objects`.
  std::size_t polygon = 0;   ///< Of its mesh, in the order they were given.
  std::size_t triangle = 0;  ///< Of its prepared mesh.
  bool is_line = false;
  std::array<glm::vec2, 3> screen{};  ///< After any clipping, in pixels.
  int y = 0;
  std::array<Crossing, 2> crossings{};  ///< Left and right; a line has none.
  int left = 0, right = 0;              ///< Pixels from `left` up to, but not including, `right`.
};

enum class Outcome {
  clipped,  ///< This part of the triangle is beyond the near or far plane.
  culled,   ///< It faces away.
  hidden,   ///< It failed the depth test.
  cut_out,  ///< Its alpha made a hole.
  covered,  ///< It was drawn, and later drawn over.
  visible,
  blended,
};

struct FragmentStory {
  SpanStory span;
  std::string name;  ///< The mesh's.
  std::string shading;
  std::array<CornerStory, 3> corners{};
  bool was_cut = false;  ///< By a clipping plane.
  bool from_behind = false;
  Outcome outcome = Outcome::visible;
  Interpolated values;
  std::optional<float> old_depth;  ///< What the z-buffer held, if anything.
  std::vector<TexelStory> texels;
  std::vector<LightingStory> lighting;
  /// If it was shaded. Premultiplied, in the working colour space.
  std::optional<glm::vec4> color;
  bool meets_z_buffer = true;  ///< False for the lines of a plain wireframe.
  bool has_shader = false;     ///< The material's own function had the last word on its colour.
  float fog = 0;               ///< How much of its colour is the fog's, from 0 to 1.
};

struct PixelStory {
  glm::ivec2 pixel{0};
  /// With supersampling, the fragments are those of one sample near the pixel's middle, and screen
  /// coordinates count samples.
  int supersampling = 1;
  bool perspective = true;
  bool linear_light = false;
  Highlight highlight = Highlight::halfway;
  HiddenSurfaces hidden_surfaces = HiddenSurfaces::z_buffer;
  std::vector<FragmentStory> fragments;  ///< In the order they were drawn.
  Pixel color = 0;                       ///< The frame's own bytes.
};

/// Throws Error if the pixel is outside a frame of this size.
[[nodiscard]] PixelStory explain_pixel(const Scene& scene, glm::ivec2 frame_size, glm::ivec2 pixel,
                                       CpuTarget target = CpuTarget::best);

[[nodiscard]] std::string to_text(const PixelStory& story);

/// One line for each fragment.
[[nodiscard]] std::string summary_of(const PixelStory& story);

[[nodiscard]] std::string_view name_of(Outcome outcome);

enum class BreakResult { stopped, no_debugger, only_background };

/// Draws the triangles over a pixel with the stepwise driver, nearest first, and stops an attached
/// debugger just before a fragment is shaded: the visible one, and then any that go over it. Use a
/// debug build, where every local can be printed.
BreakResult break_at_pixel(const Scene& scene, glm::ivec2 frame_size, glm::ivec2 pixel,
                           CpuTarget target = CpuTarget::best);

}  // namespace scanlight
