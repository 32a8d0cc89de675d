#pragma once

// What every stage needs to know about one object in one frame: its matrices, and the decisions
// that follow from its mesh, its material and the shading mode.

#include <cstdint>
#include <glm/glm.hpp>

#include "frame/maps.hpp"
#include "frame/varyings.hpp"
#include "frame/view.hpp"
#include "lanes/quad.hpp"
#include "prepared/prepared_mesh.hpp"

namespace scanlight {

/// The four shading modes, and what any of the last three comes to where there is nothing to light:
/// an unlit material, or lines and points without normals.
enum class Mode : std::uint8_t { wireframe, flat, gouraud, phong, unlit };

/// How a fragment reaches the frame.
enum class Pass : std::uint8_t {
  opaque,      ///< Its colour replaces the pixel's.
  cutout,      ///< The same, unless its alpha makes a hole.
  layer,       ///< It goes over the opaque picture, far to near.
  depth_only,  ///< It has no colour: it hides what is behind it, and leaves the background showing.
};

/// Which side of a triangle the camera sees.
enum class Side : std::uint8_t { front, back };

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

  /// Taken from every position before `view_from_model` is applied. It is zero, unless the eye is
  /// so far from the model's own origin that floats measured from there would be too coarse.
  glm::vec3 origin{0};
  glm::mat4x3 view_from_model{1};
  glm::mat3 view_from_model_normal{1};  ///< The inverse transpose, up to a positive scale.
  glm::vec4 eye_in_model{0};            ///< Homogeneous: w is 0 for an orthographic camera.
  float slack = 0;        ///< How far rounding and view offsets can move a vertex in view space.
  bool mirrored = false;  ///< The transform reverses the winding.
  bool cull_back_faces = false;
  bool billboards = false;

  Primitive primitive = Primitive::polygons;
  int edge_shift = 0;  ///< For lines: where the triangle words say which edges to draw.
  int line_width = 1;  ///< For lines and points, in samples.

  Mode shading = Mode::phong;
  Pass pass = Pass::opaque;
  AlphaMode alpha_mode = AlphaMode::opaque;  ///< Never `automatic`.
  bool vertex_colors = false;
  bool vertex_alpha = false;
  bool shiny = false;  ///< ks is not zero.
  int shadows = 0;     ///< How many lights cast them on it.
  const Shader* shader = nullptr;

  MapSet mapped;               ///< The maps that it has.
  const Maps* maps = nullptr;  ///< And where they are.
  int uv_count = 0;            ///< How many copies of Varying::uv they need.

  // `choose_varyings`, beside the shading modes, fills these in.
  VaryingLayout varyings;
  bool surface_varies = false;  ///< The material is not the same at every pixel.

  bool on_top = false;  ///< Wireframe lines that go over the finished picture of all the surfaces.
  bool depth_test = true;
  float depth_bias = 0;         ///< Moves it nearer by this fraction of its distance.
  float slope_bias = 0;         ///< Moves it back by this many samples' worth of its own slope.
  float depth_offset = 0;       ///< Moves it back by this much depth.
  bool depth_is_moved = false;  ///< By any of those three, so the z-buffer lacks its true depth.

  SurfaceQuads surface{};
};

/// Flat and Gouraud shading light a surface before it is cut into spans.
constexpr bool is_lit_before_spans(const Draw& draw) {
  return draw.shading == Mode::flat || draw.shading == Mode::gouraud;
}

/// Maps and shadows change from pixel to pixel. With either, a vertex or a polygon can work out
/// the light that arrives, but not the colour that comes of it.
constexpr bool needs_light_at_pixels(const Draw& draw) {
  return !draw.mapped.empty() || draw.shadows > 0;
}

/// Mip levels and shadows depend on how steeply a triangle leans away, and a biased fragment has
/// to find its true depth again.
constexpr bool needs_depth_plane(const Draw& draw) {
  return draw.uv_count > 0 || draw.shadows > 0 || draw.depth_is_moved;
}

}  // namespace scanlight
