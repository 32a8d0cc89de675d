#pragma once

// Random materials and their maps.

#include "oracle/random_meshes.hpp"

namespace oracle {

template <class Enum>
Enum random_choice(Random& random, Enum last) {
  return static_cast<Enum>(random.integer(0, static_cast<int>(last)));
}

/// Noise on top of waves, so that every mip level has something to show. The values are whole
/// bytes.
inline Image random_image(Random& random, glm::ivec2 size, Vec4 low, Vec4 high) {
  const Vec4 across{random.vector(-9, 9), random.number(-9, 9)};
  const Vec4 down{random.vector(-9, 9), random.number(-9, 9)};
  Image image{size};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const Vec2 uv = Vec2{x, y} / Vec2{size};
      const Vec4 noise{random.vector(-0.25f, 0.25f), random.number(-0.25f, 0.25f)};
      const Vec4 share =
          glm::clamp(0.5 + 0.4 * glm::sin(across * uv.x + down * uv.y) + noise, 0.0, 1.0);
      image.texels.push_back(glm::round(255.0 * glm::mix(low, high, share)) / 255.0);
    }
  }
  return image;
}

inline sl::UvTransform random_uv_transform(Random& random, float largest_scale) {
  if (random.chance(0.5f)) return {};
  return {.scale = random.vector(0.5f, largest_scale),
          .offset = random.vector(),
          .rotation_degrees = random.chance(0.6f) ? random.number(-180, 180) : 0};
}

inline Image random_image_for(Role role, glm::ivec2 size, Random& random) {
  if (role == Role::normal)
    return random_image(random, size, {0.25, 0.25, 0.85, 1}, {0.75, 0.75, 1, 1});
  const bool has_alpha = (role == Role::diffuse || role == Role::opacity) && random.chance(0.6f);
  Image image = random_image(random, size, {0, 0, 0, has_alpha ? 0 : 1}, Vec4{1});
  if (role == Role::bump)
    for (Vec4& texel : image.texels) texel = {Vec3{texel.y}, 1};
  return image;
}

/// A cut-out's alpha gets few texels and no mip levels, which the engine would adjust.
inline Map random_map(Random& random, Role role, bool cuts) {
  constexpr std::array sides{4, 5, 8, 16, 23, 32, 48, 64};
  const int last = cuts ? 2 : 7;
  const glm::ivec2 size{sides[random.integer(0, last)], sides[random.integer(0, last)]};
  return {
      .image = random_image_for(role, size, random),
      .sampler = {random_choice(random, cuts ? sl::Filter::bilinear : sl::Filter::nearest_mip),
                  random_choice(random, sl::Wrap::mirror), random_choice(random, sl::Wrap::mirror)},
      .set = random.chance(0.3f) ? sl::UvSet::second : sl::UvSet::first,
      .transform = random_uv_transform(random, cuts ? 1.5f : 4)};
}

inline ByRole<std::optional<Map>> random_maps(Random& random, const sl::Material& material) {
  ByRole<std::optional<Map>> maps{};
  if (random.chance(0.3f)) return maps;
  // The engine has quicker ways for maps that are laid out alike, so they often are.
  const bool alike = random.chance(0.4f);
  const float share = random.number(0.1f, 0.6f);
  std::optional<Map> first;
  for (int i = 0; i < role_count; ++i) {
    const auto role = static_cast<Role>(i);
    if (!random.chance(role == Role::diffuse ? 0.75f : share)) continue;
    const bool cuts = material.alpha_mode == sl::AlphaMode::cutout &&
                      (role == Role::diffuse || role == Role::opacity);
    Map map = random_map(random, role, cuts);
    if (alike && first && !cuts)
      map = {random_image_for(role, first->image.size, random), first->sampler, first->set,
             first->transform};
    if (!first) first = map;
    maps[i] = map;
  }
  return maps;
}

/// Every input shows in the result, which is smooth so that it adds no edges.
inline sl::Color show_every_input(const sl::ShaderInput& in) {
  const glm::vec3 flat{glm::sin(in.uv), std::sin(static_cast<float>(in.pixel.x - 2 * in.pixel.y))};
  return 0.2f + 0.5f * in.lit + 0.3f * in.albedo + 0.15f * in.normal + 0.1f * in.to_eye +
         0.1f * glm::sin(in.position) + 0.1f * flat;
}

inline sl::Material random_material(Random& random) {
  sl::Material material{.diffuse = random.vector(0.2f, 1),
                        .specular = random.vector(0, 0.8f),
                        .shininess = std::exp2(random.number(0, 6)),
                        .unlit = random.chance(0.08f),
                        .two_sided = random.chance(0.6f),
                        .alpha_mode = sl::AlphaMode::opaque,
                        .alpha_cutoff = random.number(0.2f, 0.5f),
                        .depth_write = !random.chance(0.08f),
                        .bump_strength = random.chance(0.5f) ? 1 : random.number(0.3f, 2),
                        .uv_transform = random_uv_transform(random, 2),
                        .casts_shadows = !random.chance(0.1f),
                        .baked = {.occlusion_strength = random.number(0.3f, 1),
                                  .light_strength = random.number(0.2f, 1.2f)}};
  if (random.chance(0.3f)) material.ambient = random.vector(0, 1);
  if (random.chance(0.5f)) material.emissive = random.vector(0, 0.4f);
  if (random.chance(0.2f)) material.depth_bias = random.number(-0.3f, 0.3f);
  if (random.chance(0.5f)) material.opacity = random.number(0.6f, 1);
  if (random.chance(0.1f)) material.shader = show_every_input;
  if (random.chance(0.45f)) {
    constexpr std::array modes{sl::AlphaMode::cutout, sl::AlphaMode::blend,
                               sl::AlphaMode::additive};
    material.alpha_mode = modes[random.integer(0, 2)];
  }
  return material;
}

}  // namespace oracle
