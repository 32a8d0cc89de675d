#include "frame/maps.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "frame/draw.hpp"
#include "prepared/alpha_coverage.hpp"
#include "support/checker.hpp"

namespace scanlight {
namespace {

struct Strength {
  std::string_view field;
  float (*of)(const Material&);
  double least, most;
};

struct MapRow {
  Map map;
  std::string_view name;
  std::string_view field;
  const Texture& (*texture)(const Material&);
  Meaning meaning;
  bool (*matters)(const Draw&);
  Strength strength{"", [](const Material&) { return 1.0f; }, 1, 1};
};

// A field of Material, by name and as a function that reads it.
#define SCANLIGHT_FIELD(name) \
  ".material." #name, [](const Material& material) -> decltype(auto) { return (material.name); }
#define SCANLIGHT_NUMBER(name) \
  ".material." #name, [](const Material& material) { return material.name; }

bool always(const Draw& /*draw*/) { return true; }
bool has_alpha(const Draw& draw) { return draw.alpha_mode != AlphaMode::opaque; }
bool is_lit(const Draw& draw) { return draw.shading != Mode::unlit; }
bool has_highlights(const Draw& draw) { return is_lit(draw) && draw.shiny; }
bool has_pixel_normals(const Draw& draw) {
  return draw.shading == Mode::phong && draw.shape->vertices.has(Attribute::tangent);
}

/// Where two rows are for the same map, the first that has a texture is used.
// clang-format off
constexpr std::array map_rows{
  MapRow{Map::diffuse, "diffuse", SCANLIGHT_FIELD(diffuse_map), Meaning::color_and_alpha, always},
  MapRow{Map::normal, "normal", SCANLIGHT_FIELD(normal_map), Meaning::as_stored, has_pixel_normals,
         {SCANLIGHT_NUMBER(bump_strength), -largest, largest}},
  MapRow{Map::normal, "normal", SCANLIGHT_FIELD(bump_map), Meaning::heights, has_pixel_normals,
         {SCANLIGHT_NUMBER(bump_strength), -largest, largest}},
  MapRow{Map::specular, "specular", SCANLIGHT_FIELD(specular_map), Meaning::as_stored, has_highlights},
  MapRow{Map::emissive, "emissive", SCANLIGHT_FIELD(emissive_map), Meaning::as_stored, always},
  MapRow{Map::opacity, "opacity", SCANLIGHT_FIELD(opacity_map), Meaning::mask, has_alpha},
  MapRow{Map::occlusion, "occlusion", SCANLIGHT_FIELD(baked.occlusion_map), Meaning::as_stored, is_lit,
         {SCANLIGHT_NUMBER(baked.occlusion_strength), 0, 1}},
  MapRow{Map::light, "light", SCANLIGHT_FIELD(baked.light_map), Meaning::as_stored, is_lit,
         {SCANLIGHT_NUMBER(baked.light_strength), 0, brightest}},
};
// clang-format on

#undef SCANLIGHT_FIELD
#undef SCANLIGHT_NUMBER

/// Unrolled, so that each row's functions are inlined: this runs for every object in every frame.
template <class Visit>
void for_each_row(const Visit& visit) {
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (visit(std::integral_constant<std::size_t, Index>{}), ...);
  }(std::make_index_sequence<map_rows.size()>{});
}

void validate(const UvTransform& transform, const Checker& check) {
  check.finite(".uv_transform.scale", transform.scale);
  check.finite(".uv_transform.offset", transform.offset);
  check.finite(".uv_transform.rotation_degrees", transform.rotation_degrees);
}

glm::mat3 matrix_of(const UvTransform& transform) {
  glm::vec2 turn{1, 0};
  if (const float angle = glm::radians(transform.rotation_degrees); angle != 0)
    turn = {std::cos(angle), std::sin(angle)};
  return {glm::vec3{turn.x, -turn.y, 0} * transform.scale.x,
          glm::vec3{turn.y, turn.x, 0} * transform.scale.y, glm::vec3{transform.offset, 1}};
}

Attribute uv_column(const Draw& draw, const Texture& texture) {
  const bool second =
      texture.uv_set() == UvSet::second && draw.shape->vertices.has(Attribute::second_u);
  return second ? Attribute::second_u : Attribute::u;
}

bool can_map(const Draw& draw, const Texture& texture) {
  return texture && draw.shape->vertices.has(uv_column(draw, texture));
}

/// The copy of Varying::uv that a texture follows. Maps that are laid on alike share one.
std::uint8_t uv_for(Draw& draw, const Material& material, const Texture& texture, Maps& maps) {
  const Attribute u = uv_column(draw, texture);
  const glm::mat3 own = matrix_of(texture.uv_transform());
  const UvSource source{
      u, glm::mat3x2{u == Attribute::u ? own * matrix_of(material.uv_transform) : own}};
  UvSource* const end = maps.uv_sources.data() + draw.uv_count;
  UvSource* const found = std::find(maps.uv_sources.data(), end, source);
  if (found == end) maps.uv_sources[draw.uv_count++] = source;
  return static_cast<std::uint8_t>(found - maps.uv_sources.data());
}

/// Any cut-off leaves much the same of a texture whose texels are nearly all solid or clear.
bool has_hard_edges(const Texture& texture) {
  return texture.prepared()->as_mask() == Transparency::holes;
}

/// What a map's alpha must reach for its texel to pass the test.
float cutoff_for_maps(const Material& material) { return material.alpha_cutoff / material.opacity; }

float cutoff_in_mip_levels(const Texture& texture, const Reading& reading,
                           const Material& material) {
  if (reading.alpha_cutoff == 0) return mip_alpha_cutoff;
  return has_hard_edges(texture) ? cutoff_for_maps(material) : reading.alpha_cutoff;
}

}  // namespace

Reading reading_for(const Texture& texture, Meaning meaning, const Material& material,
                    AlphaMode alpha_mode) {
  const Filter filter = texture.sampler().filter;
  Reading reading{meaning, uses_mipmaps(filter)};
  const bool is_cutout = alpha_mode == AlphaMode::cutout;
  // A clear texel's colour shows after all if alpha is ignored, or if every alpha passes the test.
  const bool clear_texels_show =
      alpha_mode == AlphaMode::opaque || (is_cutout && material.alpha_cutoff <= 0);
  if (meaning == Meaning::color_and_alpha &&
      (clear_texels_show || !texture.prepared()->has_alpha || filter == Filter::nearest))
    reading.meaning = Meaning::as_stored;

  const float cutoff = cutoff_for_maps(material);
  if (is_cutout && reading.mipmaps && cutoff > 0 && cutoff < 1 &&
      (reading.meaning == Meaning::color_and_alpha || meaning == Meaning::mask)) {
    // In steps, so that a cut-off which changes every frame needs at most three sets of mip levels.
    reading.alpha_cutoff = has_hard_edges(texture)
                               ? mip_alpha_cutoff
                               : std::clamp(std::round(cutoff * 4), 1.0f, 3.0f) / 4;
  }
  return reading;
}

std::string_view name_of(Map map) {
  return std::find_if(map_rows.begin(), map_rows.end(),
                      [&](const MapRow& row) { return row.map == map; })
      ->name;
}

void validate_maps(const Material& material, std::size_t object_index) {
  validate(material.uv_transform, Checker{"objects", object_index, ".material"});
  for_each_row([&](auto index) {
    constexpr MapRow row = map_rows[index];
    Checker{"objects", object_index}.range(row.strength.field, row.strength.of(material),
                                           row.strength.least, row.strength.most);
    if (const Texture& texture = row.texture(material))
      validate(texture.uv_transform(), Checker{"objects", object_index, row.field});
  });
}

Transparency transparency_of_maps(const Draw& draw, const Material& material) {
  Transparency most = Transparency::none;
  if (can_map(draw, material.diffuse_map)) most = material.diffuse_map.prepared()->alpha;
  if (can_map(draw, material.opacity_map))
    most = std::max(most, material.opacity_map.prepared()->as_mask());
  return most;
}

void bind_maps(Draw& draw, const View& view, const Material& material, Maps& maps) {
  draw.maps = &maps;
  // A user's shader is told of the first copy, so that must be the first set, with no more than
  // the material's transform.
  if (draw.shader != nullptr && draw.shape->vertices.has(Attribute::u))
    uv_for(draw, material, Texture{}, maps);

  for_each_row([&](auto index) {
    constexpr MapRow row = map_rows[index];
    const Texture& texture = row.texture(material);
    if (!can_map(draw, texture) || draw.mapped.has(row.map) || !row.matters(draw)) return;
    if (view.depth_only && !(draw.pass == Pass::cutout && alpha_maps.has(row.map))) return;
    const Reading reading = reading_for(texture, row.meaning, material, draw.alpha_mode);
    draw.mapped.add(row.map);
    maps[row.map] = {&texture.prepared()->read_as(reading),
                     row.strength.of(material),
                     cutoff_in_mip_levels(texture, reading, material),
                     texture.sampler(),
                     uv_for(draw, material, texture, maps),
                     reading.meaning == Meaning::color_and_alpha};
  });
}

}  // namespace scanlight
