#include "io/draft/draft.hpp"
#include "support/components.hpp"

namespace scanlight {
namespace {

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

}  // namespace

Material finish(const DraftMaterial& draft, const std::vector<Texture>& textures,
                bool has_vertex_colors) {
  const auto texture_of = [&](const MapUse& use) {
    return use.image ? textures.at(*use.image).with(use.sampler) : Texture{};
  };
  Material material = draft.numbers;
  material.diffuse_map = texture_of(draft.diffuse);
  material.specular_map = texture_of(draft.specular);
  material.emissive_map = texture_of(draft.emissive);
  // The same image as both is a diffuse map with alpha.
  if (draft.opacity.image != draft.diffuse.image) material.opacity_map = texture_of(draft.opacity);
  const Texture relief = texture_of(draft.relief);
  (draft.exact || (relief && holds_normals(relief)) ? material.normal_map : material.bump_map) =
      relief;

  if (draft.emissive.named && !material.emissive_map) material.emissive = Color{0};
  if (draft.exact) return material;
  if (material.emissive_map && material.emissive == Color{0}) material.emissive = Color{1};
  if (draft.diffuse.named && material.diffuse == Color{0}) material.diffuse = Material{}.diffuse;
  if ((material.diffuse_map || has_vertex_colors) && is_filler(material.diffuse))
    material.diffuse = Color{1};
  if (draft.opacity.named && material.opacity == 0) material.opacity = 1;
  return material;
}

void make_visible(std::vector<Object>& parts, Warnings& warnings) {
  if (std::all_of(parts.begin(), parts.end(), [](const Object& part) {
        return part.material.opacity == 0 && part.material.alpha_mode != AlphaMode::opaque;
      })) {
    warnings.add("every material is fully transparent, so they are shown opaque");
    for (Object& part : parts) part.material.opacity = 1;
  }
  if (std::all_of(parts.begin(), parts.end(), [](const Object& part) {
        return largest_of(part.material.diffuse + part.material.emissive) < 0.01f;
      })) {
    warnings.add("every material is black, so they are shown grey");
    for (Object& part : parts) part.material.diffuse = Material{}.diffuse;
  }
}

}  // namespace scanlight
