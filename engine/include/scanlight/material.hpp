#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <optional>
#include <scanlight/color.hpp>
#include <scanlight/texture.hpp>

namespace scanlight {

/// What a surface does with its alpha, the product of `opacity`, the vertex colour's alpha, the
/// diffuse map's alpha and the opacity map.
enum class AlphaMode {
  automatic,  ///< Opaque if alpha is always 1, a cut-out if it is only 0 or 1, otherwise blended.
  opaque,     ///< Ignores it.
  cutout,     ///< Has holes where alpha is below `alpha_cutoff`.
  blend,      ///< Lets 1 - alpha of what is behind show through.
  additive,   ///< Adds alpha times its colour to what is behind.
};

/// What a custom shader is told of one fragment. Vectors are in world space, and colours are
/// display values.
struct ShaderInput {
  glm::ivec2 pixel{0};
  glm::vec3 position{0};
  glm::vec3 normal{0};  ///< Unit length, after any normal map.
  glm::vec3 to_eye{0};  ///< Unit length.
  glm::vec2 uv{0};
  Color albedo{0};  ///< kd, times the vertex colour and the diffuse map.
  Color lit{0};     ///< What Phong shading gives, shadows included.
};

/// It is called from any thread, so it must change nothing, and give the same answer for the same
/// input.
using Shader = std::function<Color(const ShaderInput&)>;

/// Light and shade that were worked out beforehand, often laid out by `UvSet::second`. They vary
/// from pixel to pixel in flat and Gouraud shading too. An unlit material ignores them.
struct BakedLighting {
  Texture occlusion_map{};       ///< Its red multiplies the ambient light.
  float occlusion_strength = 1;  ///< From 0, which ignores the map, to 1.
  Texture light_map{};           ///< One more light, which kd reflects whatever the normal is.
  float light_strength = 1;      ///< Multiplies the light map; 0 or more.
};

/// How a surface answers light:
///   I = emissive + ambient light * ka + sum of color * falloff * (kd * N.L + ks * highlight)
struct Material {
  Color diffuse{0.8f, 0.8f, 0.8f};      ///< kd
  Color specular{0.25f, 0.25f, 0.25f};  ///< ks
  float shininess = 32;                 ///< The highlight's exponent, 0 or more.
  std::optional<Color> ambient{};       ///< ka; follows `diffuse` unless set.
  Color emissive{0, 0, 0};
  bool unlit = false;      ///< Shows diffuse plus emissive, unless it has a shader.
  bool two_sided = false;  ///< Back faces are drawn too, lit with their normals reversed.
  /// For the depth test only, moves the surface towards the camera by this fraction of its
  /// distance, from -0.5 to 0.5. About 0.0001 lifts a decal off a wall.
  float depth_bias = 0;

  float opacity = 1;  ///< 0 to 1.
  AlphaMode alpha_mode = AlphaMode::automatic;
  float alpha_cutoff = 0.5f;
  bool depth_write = true;  ///< Off, the surface is composited with the blended ones.

  // Maps need a mesh with texture coordinates.
  Texture diffuse_map{};       ///< Multiplies ka, kd and alpha.
  Texture specular_map{};      ///< Multiplies ks.
  Texture emissive_map{};      ///< Multiplies `emissive`.
  Texture opacity_map{};       ///< Its alpha, or if it has none its green, multiplies alpha.
  Texture normal_map{};        ///< Phong only. Tangent space, green up, as in glTF.
  Texture bump_map{};          ///< Phong only, without a normal map. White is higher than black.
  float bump_strength = 1;     ///< Scales the slopes of the normal map or bump map.
  UvTransform uv_transform{};  ///< For every map on the first set, before the map's own.

  float point_size = 2;       ///< In pixels, 1 to 64, for a mesh of points.
  bool casts_shadows = true;  ///< Blended surfaces, lines and points never do.
  /// Decides the colour at each pixel, in every mode but wireframe. Fog comes after it.
  Shader shader{};
  BakedLighting baked{};
};

}  // namespace scanlight
