// Each format's materials as ours, so that they look like their authors' pictures.

#include <assimp/GltfMaterial.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/files.hpp"
#include "io/import.hpp"
#include "scene/components.hpp"

namespace scanlight {
namespace {

float number_of(const aiMaterial& material, const char* key, unsigned type, unsigned index,
                float otherwise) {
  float value = otherwise;
  material.Get(key, type, index, value);
  return std::isfinite(value) ? value : otherwise;
}

int integer_of(const aiMaterial& material, const char* key, unsigned type, unsigned index,
               int otherwise) {
  material.Get(key, type, index, otherwise);
  return otherwise;
}

std::string text_of(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
  aiString text;
  material.Get(key, type, index, text);
  return text.C_Str();
}

Color color_of(const aiMaterial& material, const char* key, unsigned type, unsigned index,
               Color otherwise) {
  aiColor3D color{otherwise.r, otherwise.g, otherwise.b};
  material.Get(key, type, index, color);
  const Color result{color.r, color.g, color.b};
  return is_finite(result) ? glm::clamp(result, 0.0f, 1.0f) : otherwise;
}

/// glTF describes a surface by how metallic and how rough it is. With no surroundings to mirror, a
/// true metal would be black, so it keeps most of its diffuse colour and gains a tinted highlight.
Material from_metallic_roughness(const aiMaterial& source) {
  const Color base = srgb_from_linear(color_of(source, AI_MATKEY_COLOR_DIFFUSE, Color{1}));
  float metallic = std::clamp(number_of(source, AI_MATKEY_METALLIC_FACTOR, 1), 0.0f, 1.0f);
  float roughness = std::clamp(number_of(source, AI_MATKEY_ROUGHNESS_FACTOR, 1), 0.0f, 1.0f);
  if (source.GetTextureCount(aiTextureType_UNKNOWN) +
          source.GetTextureCount(aiTextureType_DIFFUSE_ROUGHNESS) >
      0) {
    // The factors then scale a map, which isn't used; these are typical of what one holds.
    metallic *= 0.2f;
    roughness *= 0.65f;
  }
  const float gloss = 1 - roughness;
  const std::string alpha_mode = text_of(source, AI_MATKEY_GLTF_ALPHAMODE);
  const float transmission =
      std::clamp(number_of(source, AI_MATKEY_TRANSMISSION_FACTOR, 0), 0.0f, 1.0f);

  Material material{
      .diffuse = base * (1 - 0.3f * metallic * gloss),
      .specular = glm::mix(Color{0.6f}, base, metallic) * gloss,
      // The Blinn exponent whose highlight is as wide as a microfacet one of this roughness.
      .shininess = std::clamp(2 / std::pow(std::max(roughness, 0.1f), 4.0f) - 2, 4.0f, 256.0f),
      .emissive = srgb_from_linear(color_of(source, AI_MATKEY_COLOR_EMISSIVE, Color{0})),
      .unlit = integer_of(source, AI_MATKEY_SHADING_MODEL, 0) == aiShadingMode_Unlit,
      .two_sided = integer_of(source, AI_MATKEY_TWOSIDED, 0) != 0,
      .opacity = std::clamp(number_of(source, AI_MATKEY_OPACITY, 1), 0.0f, 1.0f) *
                 (1 - 0.75f * transmission),
      .alpha_mode =
          alpha_mode == "BLEND" || transmission > 0 ? AlphaMode::blend : AlphaMode::opaque,
      .alpha_cutoff = number_of(source, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5f),
      .bump_strength = number_of(source, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0), 1),
  };
  if (alpha_mode == "MASK") material.alpha_mode = AlphaMode::cutout;
  return material;
}

/// Ka is left out: exporters fill it with 0, 1 or a constant, so ka does better to follow kd.
Material from_phong(const aiMaterial& source) {
  const float shininess = std::clamp(number_of(source, AI_MATKEY_SHININESS, 0), 0.0f, 1000.0f);
  const float strength = std::clamp(number_of(source, AI_MATKEY_SHININESS_STRENGTH, 1), 0.0f, 1.0f);
  return {
      .diffuse = color_of(source, AI_MATKEY_COLOR_DIFFUSE, Material{}.diffuse),
      // A low exponent is a filler, or means a dull surface; taken at its word it whitens
      // everything.
      .specular = color_of(source, AI_MATKEY_COLOR_SPECULAR, Color{0}) * strength *
                  std::min(shininess / 30, 1.0f),
      .shininess = std::max(shininess, 4.0f),
      .emissive = color_of(source, AI_MATKEY_COLOR_EMISSIVE, Color{0}),
      .two_sided = true,
      .opacity = std::clamp(number_of(source, AI_MATKEY_OPACITY, 1), 0.0f, 1.0f),
      .alpha_mode = integer_of(source, AI_MATKEY_BLEND_FUNC, 0) == aiBlendMode_Additive
                        ? AlphaMode::additive
                        : AlphaMode::automatic,
  };
}

Wrap wrap_of(int mode) {
  if (mode == aiTextureMapMode_Mirror) return Wrap::mirror;
  return mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? Wrap::clamp
                                                                          : Wrap::repeat;
}

/// Assimp's transform is for a v that runs upwards, and turns about the image's centre.
UvTransform uv_transform_of(const aiMaterial& material, aiTextureType type) {
  aiUVTransform transform;
  material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
  const glm::vec2 scale{transform.mScaling.x, transform.mScaling.y};
  const float angle = -transform.mRotation, cosine = std::cos(angle), sine = std::sin(angle);
  const glm::vec2 offset{
      transform.mTranslation.x - 0.5f * scale.x * (1 - cosine + sine),
      1 - scale.y - transform.mTranslation.y + 0.5f * scale.y * (sine + cosine - 1)};
  return is_finite(glm::vec4{scale, offset}) ? UvTransform{scale, offset, glm::degrees(angle)}
                                             : UvTransform{};
}

/// Files put either kind under either name. Heights are grey; normals are mostly blue.
bool holds_normals(const Texture& texture) {
  int blueness = 0;
  for (int i = 0; i < 256; ++i) {
    const Pixel texel =
        texture.texel(i % 16 * texture.width() / 16, i / 16 * texture.height() / 16);
    blueness += static_cast<int>(texel & 0xFF) - static_cast<int>(texel >> 16 & 0xFF);
  }
  return blueness > 256 * 40;
}

/// Beside a texture, modellers ignore the colour and export their default grey, or black.
bool is_filler(Color color) { return color == Color{color.r} && (color.r == 0 || color.r > 0.55f); }

}  // namespace

ImportedMaterial::ImportedMaterial(const Import& import, const aiMaterial& material,
                                   ImageSet& images)
    : material_{import.gltf ? from_metallic_roughness(material) : from_phong(material)} {
  diffuse_ =
      request_map(import, material, images, {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR});
  emissive_ =
      request_map(import, material, images, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
  relief_ = request_map(import, material, images,
                        {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
  specular_ = request_map(import, material, images, {aiTextureType_SPECULAR});
  opacity_ = request_map(import, material, images, {aiTextureType_OPACITY});

  const std::string name = text_of(material, AI_MATKEY_NAME);
  if (const auto found = import.source.mtl_uv_transforms.find(name);
      found != import.source.mtl_uv_transforms.end()) {
    material_.uv_transform = found->second;
  }
  // What Assimp makes up for a file that has no materials. An STL's can hold the file's own colour.
  const std::string extension = extension_of(import.source.path);
  const bool unnamed = name == AI_DEFAULT_MATERIAL_NAME || extension == ".ply";
  is_stand_in_ = !import.gltf &&
                 (unnamed || (extension == ".obj" && import.source.materials.empty())) &&
                 is_filler(material_.diffuse);
}

ImportedMaterial::MapUse ImportedMaterial::request_map(const Import& import,
                                                       const aiMaterial& material, ImageSet& images,
                                                       std::initializer_list<aiTextureType> types) {
  for (const aiTextureType type : types) {
    const std::string name = text_of(material, AI_MATKEY_TEXTURE(type, 0));
    if (name.empty()) continue;
    if (!std::exchange(placed_, true)) {
      uv_set_ = static_cast<unsigned>(integer_of(material, AI_MATKEY_UVWSRC(type, 0), 0));
      material_.uv_transform = uv_transform_of(material, type);
    }
    constexpr int gl_nearest = 9728;
    const bool blocky =
        integer_of(material, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0), 0) == gl_nearest;
    return {images.request(import, name),
            {blocky ? Filter::nearest : Filter::trilinear,
             wrap_of(integer_of(material, AI_MATKEY_MAPPINGMODE_U(type, 0), 0)),
             wrap_of(integer_of(material, AI_MATKEY_MAPPINGMODE_V(type, 0), 0))},
            true};
  }
  return {};
}

Material ImportedMaterial::finish(const Import& import, const ImageSet& images,
                                  bool has_vertex_colors) const {
  const auto texture_of = [&](const MapUse& use) {
    return use.image ? images.texture(import.source, *use.image).with(use.sampler) : Texture{};
  };
  Material material = is_stand_in_ ? Material{.two_sided = true} : material_;
  material.diffuse_map = texture_of(diffuse_);
  material.specular_map = texture_of(specular_);
  material.emissive_map = texture_of(emissive_);
  // The same image as both is a diffuse map with alpha.
  if (opacity_.image != diffuse_.image) material.opacity_map = texture_of(opacity_);
  const Texture relief = texture_of(relief_);
  (import.gltf || (relief && holds_normals(relief)) ? material.normal_map : material.bump_map) =
      relief;

  if (emissive_.named && !material.emissive_map) material.emissive = Color{0};
  if (import.gltf) return material;
  if (material.emissive_map && material.emissive == Color{0}) material.emissive = Color{1};
  if (diffuse_.named && material.diffuse == Color{0}) material.diffuse = Material{}.diffuse;
  if ((material.diffuse_map || has_vertex_colors) && is_filler(material.diffuse))
    material.diffuse = Color{1};
  if (opacity_.named && material.opacity == 0) material.opacity = 1;
  return material;
}

}  // namespace scanlight
