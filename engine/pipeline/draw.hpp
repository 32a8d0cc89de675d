#pragma once

// What every stage needs to know about one object in one frame: its matrices, and the decisions
// that follow from its mesh, its material and the shading mode.

#include <array>
#include <cstdint>
#include <glm/glm.hpp>
#include <span>

#include "lanes/quad.hpp"
#include "pipeline/view.hpp"
#include "prepared/prepared_mesh.hpp"
#include "prepared/prepared_texture.hpp"

namespace scanlight {

/// A value that a vertex hands to the pixels of its triangles.
enum class Channel : std::uint8_t {
  red,
  green,
  blue,
  alpha,
  highlight_red,
  highlight_green,
  highlight_blue,
  normal_x,
  normal_y,
  normal_z,
  u,
  v,
  tangent_x,
  tangent_y,
  tangent_z,
  handedness,
  shadowed_red,
  shadowed_green,
  shadowed_blue,  ///< The colour without the lights that cast shadows.
  share_0,
  share_1,
  share_2,  ///< How much each of those lights gives, where there are several.
};
inline constexpr int channel_count = 22;

constexpr Channel operator+(Channel first, int step) {
  return static_cast<Channel>(static_cast<int>(first) + step);
}

/// A set of channels that a `for` loop can visit.
class ChannelSet {
 public:
  constexpr void add(Channel first, int count) {
    for (int i = 0; i < count; ++i) {
      places_[static_cast<std::size_t>(first + i)] = size_;
      list_[size_++] = first + i;
    }
  }
  [[nodiscard]] const Channel* begin() const { return list_.data(); }
  [[nodiscard]] const Channel* end() const { return list_.data() + size_; }
  [[nodiscard]] constexpr int size() const { return size_; }

  /// How many channels come before this one.
  [[nodiscard]] int place_of(Channel channel) const {
    return places_[static_cast<std::size_t>(channel)];
  }

 private:
  std::array<Channel, channel_count> list_{};
  std::array<std::uint8_t, channel_count> places_{};
  std::uint8_t size_ = 0;
};

/// Where a fragment's colour comes from.
enum class Paint : std::uint8_t { background, unlit, flat, gouraud, phong };

/// How a fragment reaches the frame.
enum class Pass : std::uint8_t {
  opaque,  ///< Through the z-buffer.
  cutout,  ///< The same, unless its alpha makes a hole.
  layer,   ///< Over the opaque picture, far to near.
};

/// Which side of a triangle the camera sees.
enum class Side : std::uint8_t { front, back };

struct Map {
  const PreparedTexture* texture = nullptr;
  Sampler sampler;

  constexpr explicit operator bool() const { return texture != nullptr; }
};

struct Maps {
  Map diffuse, specular, emissive, opacity, normal;
  glm::mat3x2 uv_transform{1};
  float bump_strength = 1;
};

/// A material's numbers in the working colour space, packed so that lanes can gather them.
struct SurfaceQuads {
  Quad<float> diffuse_and_opacity;
  Quad<float> specular_and_shininess;
  Quad<float> ambient_and_faintest_cosine;
  Quad<float> emissive_and_alpha_cutoff;
};

struct Draw {
  const PreparedMesh* mesh = nullptr;  ///< Null if there is nothing to draw.
  const Shape* shape = nullptr;        ///< The mesh's own, or its skinned one.
  int index = 0;  ///< Among the frame's draws, which are in the order of their objects.

  glm::mat4x3 view_from_model{1};
  glm::mat3 view_from_model_normal{1};  ///< The inverse transpose, up to a positive scale.
  glm::vec4 eye_in_model{0};            ///< Homogeneous: w is 0 for an orthographic camera.
  float slack = 0;        ///< How far rounding and view offsets can move a vertex in view space.
  bool mirrored = false;  ///< The transform reverses the winding.
  bool cull_back_faces = false;

  Primitive primitive = Primitive::polygons;
  int edge_shift = 0;  ///< For lines: where the triangle words say which edges to draw.
  int line_width = 1;  ///< For lines and points, in samples.

  Paint paint = Paint::phong;
  Pass pass = Pass::opaque;
  AlphaMode alpha_mode = AlphaMode::opaque;  ///< Never `automatic`.
  bool vertex_colors = false;
  bool vertex_alpha = false;
  bool textured = false;
  bool shiny = false;  ///< ks is not zero.
  bool billboards = false;
  int shadows = 0;  ///< How many lights cast them on it.
  bool fogged = false;
  const Shader* shader = nullptr;
  ChannelSet interpolated;  ///< Channels that vary across a triangle.
  ChannelSet constant;      ///< Channels that a whole polygon shares.

  float depth_bias = 0;
  float slope_bias = 0;  ///< Moves a surface back by this many samples' worth of its own slope.
  bool on_top = false;   ///< Lines that nothing hides.

  bool depth_is_moved = false;  ///< By any of these three, so the z-buffer lacks its true depth.

  SurfaceQuads surface{};
  Maps maps;
};

/// Flat and Gouraud shading light a surface before it is cut into spans.
constexpr bool is_lit_already(const Draw& draw) {
  return draw.paint == Paint::flat || draw.paint == Paint::gouraud;
}

/// Sets `interpolated` and `constant` from the rest.
constexpr void choose_channels(Draw& draw) {
  ChannelSet& colors = draw.paint == Paint::flat ? draw.constant : draw.interpolated;
  if (is_lit_already(draw) || draw.vertex_colors) colors.add(Channel::red, 3);
  if (is_lit_already(draw) && draw.textured && draw.shiny) colors.add(Channel::highlight_red, 3);
  if (is_lit_already(draw) && draw.shadows > 0)
    colors.add(Channel::shadowed_red, draw.shadows > 1 ? 6 : 3);
  if (draw.vertex_alpha) colors.add(Channel::alpha, 1);
  if (draw.paint == Paint::phong) draw.interpolated.add(Channel::normal_x, 3);
  if (draw.textured) draw.interpolated.add(Channel::u, 2);
  if (draw.maps.normal) draw.interpolated.add(Channel::tangent_x, 4);
}

/// 2 if objects may need a surface and lines as well, otherwise 1.
[[nodiscard]] int draws_per_object(const Scene& scene);

/// Whether the object's polygons will be lit as wholes.
inline bool is_flat(const Scene& scene, const Object& object) {
  return object.shading.value_or(scene.shading) == Shading::flat;
}

/// Fills in one object's share of the frame's draws. `posed` is null unless it is skinned.
/// Throws Error for a bad material.
void make_draws(const Scene& scene, const View& view, std::size_t object_index, const Shape* posed,
                std::span<Draw> draws);

}  // namespace scanlight
