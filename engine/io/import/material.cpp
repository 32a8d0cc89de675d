// Each format's materials as ours, so that they look like their authors' pictures.

#include <assimp/GltfMaterial.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/files/paths.hpp"
#include "io/import/import.hpp"
#include "support/components.hpp"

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

Sampler sampler_of(const aiMaterial& material, aiTextureType type) {
  constexpr int gl_nearest = 9728;
  const bool blocky =
      integer_of(material, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0), 0) == gl_nearest;
  return {blocky ? Filter::nearest : Filter::trilinear,
          wrap_of(integer_of(material, AI_MATKEY_MAPPINGMODE_U(type, 0), 0)),
          wrap_of(integer_of(material, AI_MATKEY_MAPPINGMODE_V(type, 0), 0))};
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

/// A height of 0 means that the texture is a whole image file, and the width is its size.
DraftImage embedded_image(const std::string& name, const aiTexture& texture) {
  if (texture.mHeight == 0)
    return {name, "", {reinterpret_cast<const char*>(texture.pcData), texture.mWidth}, {}};
  Image image{static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight), {}};
  image.pixels.resize(std::size_t{texture.mWidth} * texture.mHeight);
  std::transform(texture.pcData, texture.pcData + image.pixels.size(), image.pixels.begin(),
                 [](aiTexel texel) {
                   return Pixel{texel.a} << 24 | Pixel{texel.r} << 16 | Pixel{texel.g} << 8 |
                          texel.b;
                 });
  return {name, "", "", std::move(image)};
}

}  // namespace

DraftMaterial MaterialImporter::convert(const aiMaterial& material) {
  DraftMaterial draft;
  draft.numbers = import_.gltf ? from_metallic_roughness(material) : from_phong(material);
  draft.exact = import_.gltf;
  bool placed = false;  // the first map sets the texture coordinates for all
  const auto map_of = [&](std::initializer_list<aiTextureType> types) -> MapUse {
    for (const aiTextureType type : types) {
      const std::string name = text_of(material, AI_MATKEY_TEXTURE(type, 0));
      if (name.empty()) continue;
      if (!std::exchange(placed, true)) {
        draft.uv_set = static_cast<unsigned>(integer_of(material, AI_MATKEY_UVWSRC(type, 0), 0));
        draft.numbers.uv_transform = uv_transform_of(material, type);
      }
      return {image_named(name), sampler_of(material, type), true};
    }
    return {};
  };
  draft.diffuse = map_of({aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR});
  draft.emissive = map_of({aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
  draft.relief = map_of({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
  draft.specular = map_of({aiTextureType_SPECULAR});
  draft.opacity = map_of({aiTextureType_OPACITY});

  const Source& source = import_.source;
  const std::string name = text_of(material, AI_MATKEY_NAME);
  if (const auto found = source.mtl_uv_transforms.find(name);
      found != source.mtl_uv_transforms.end()) {
    draft.numbers.uv_transform = found->second;
  }
  // What Assimp makes up for a file that has no materials. An STL's can hold the file's own colour.
  const std::string extension = extension_of(source.path);
  const bool made_up = name == AI_DEFAULT_MATERIAL_NAME || extension == ".ply" ||
                       (extension == ".obj" && source.materials.empty());
  if (!import_.gltf && made_up && is_filler(draft.numbers.diffuse))
    draft.numbers = {.two_sided = true};
  return draft;
}

std::optional<std::size_t> MaterialImporter::image_named(const std::string& name) {
  const auto [known, is_new] = by_name_.try_emplace(name);
  if (!is_new) return known->second;

  const aiTexture* embedded = import_.scene.GetEmbeddedTexture(name.c_str());
  std::string path;
  if (embedded == nullptr) {
    const auto found = import_.source.find("texture", trim(name));
    if (!found) return std::nullopt;
    path = to_utf8(std::filesystem::weakly_canonical(*found));
  }
  const auto [same, is_first] = by_place_.try_emplace({embedded, path}, images_.size());
  if (is_first)
    images_.push_back(embedded != nullptr ? embedded_image(name, *embedded)
                                          : DraftImage{name, path, "", {}});
  return known->second = same->second;
}

}  // namespace scanlight
