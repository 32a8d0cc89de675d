#include "arena.hpp"

#include <cmath>
#include <scanlight/scanlight.hpp>

#include "rules.hpp"

namespace game {
namespace {

namespace sl = scanlight;

/// From 0 to 1, and always the same for a cell.
float noise(glm::ivec2 cell) {
  const unsigned mixed =
      (static_cast<unsigned>(cell.x) * 73856093U ^ static_cast<unsigned>(cell.y) * 19349663U) *
      2654435761U;
  return static_cast<float>((mixed ^ mixed >> 15) * 2246822519U >> 16) / 65535;
}

/// Courses of stones, each a little different, with dark joints between.
sl::Texture make_masonry(sl::Color color, glm::vec2 stones) {
  return sl::make_texture(256, 256, [=](glm::vec2 uv) {
    glm::vec2 place = uv * stones;
    place.x += 0.5f * std::floor(place.y);
    const glm::vec2 to_joint = 0.5f - glm::abs(glm::fract(place) - 0.5f);
    const float face = glm::smoothstep(0.01f, 0.06f, std::min(to_joint.x, to_joint.y));
    const float shade =
        0.75f + 0.2f * noise(glm::mod(glm::floor(place), stones)) + 0.08f * noise(uv * 128.0f);
    return glm::vec4{color * shade * (0.45f + 0.55f * face), 1};
  });
}

glm::mat4 standing(glm::vec2 place, float height, glm::vec3 size) {
  return sl::placed({place.x, height, place.y}, size);
}

}  // namespace

sl::Model make_arena() {
  const sl::Mesh drum = sl::make_cylinder(40), block = sl::make_box(), cone = sl::make_cone(9);
  const sl::Material paving{.diffuse = sl::Color{1},
                            .specular = sl::Color{0},
                            .diffuse_map = make_masonry({0.8f, 0.76f, 0.72f}, {4, 4}),
                            .uv_transform = {.scale = {5, 5}}};
  const sl::Material stone{.diffuse = sl::Color{1},
                           .specular = sl::Color{0},
                           .diffuse_map = make_masonry({0.9f, 0.85f, 0.78f}, {6, 6})};
  const sl::Material trim{.diffuse = {0.7f, 0.66f, 0.62f}, .specular = sl::Color{0}};

  std::vector<sl::Object> parts{
      {sl::make_plane({400, 400}),
       {.diffuse = {0.25f, 0.42f, 0.25f}, .specular = sl::Color{0}, .casts_shadows = false},
       standing({0, 0}, -0.2f, glm::vec3{1})},
      {drum, paving, standing({0, 0}, -0.1f, {arena_radius, 0.1f, arena_radius})},
      {sl::make_torus(0.025f, 64, 8), trim, standing({0, 0}, 0, glm::vec3{arena_radius})},
  };
  for (const glm::vec2 pillar : pillars()) {
    const float height = 1.1f + 0.6f * noise(pillar);
    parts.push_back(
        {drum, stone, standing(pillar, height, {pillar_radius, height, pillar_radius})});
    parts.push_back({block, trim, standing(pillar, 2 * height, {1.45f, 0.25f, 1.45f})});
  }
  for (int i = 0; i < 70; ++i) {
    const float angle = static_cast<float>(i) * 2.4f;
    const glm::vec2 place = (15 + 14 * noise({i, 1})) * glm::vec2{std::sin(angle), std::cos(angle)};
    if (place.y > 9) continue;  // it would stand in front of the camera
    const float size = 1 + noise({i, 2});
    const sl::Material needles{
        .diffuse = sl::Color{0.16f, 0.42f, 0.3f} * (0.8f + 0.4f * noise({i, 3})),
        .specular = sl::Color{0},
        .casts_shadows = false};
    for (const float tier : {0.0f, 1.0f, 2.0f})
      parts.push_back({cone, needles,
                       standing(place, size * (0.9f + 0.8f * tier),
                                size * glm::vec3{1 - 0.22f * tier, 0.9f, 1 - 0.22f * tier})});
  }
  return sl::Model{std::move(parts)};
}

}  // namespace game
