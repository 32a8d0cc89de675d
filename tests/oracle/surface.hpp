#pragma once

// What the maps make of a material at one point.

#include "oracle/stage.hpp"

namespace oracle {

inline Footprint footprint(const Hit& hit, sl::UvSet set, Probe& probe) {
  const bool second = set == sl::UvSet::second && !hit.body->thing->mesh.second_uvs.empty();
  const auto uv = second ? &Vertex::second_uv : &Vertex::uv;
  const Footprint at{hit.mix(uv), hit.triangle->mix(uv, hit.weights_right),
                     hit.triangle->mix(uv, hit.weights_down)};
  const sl::UvTransform& transform = hit.body->material().uv_transform;
  probe.note(Feature::second_uvs, second);
  probe.note(Feature::material_transform, !second && transform != sl::UvTransform{});
  return second ? at : transformed(at, transform);
}

inline std::optional<Vec4> sample(const Hit& hit, Role role, Probe& probe) {
  const std::optional<Texture>& texture = hit.body->textures.of(role);
  if (!texture) return std::nullopt;
  return texture->sample(footprint(hit, texture->map().set, probe), probe);
}

inline double alpha_at(const Hit& hit, Probe& probe) {
  const bool flat = hit.body->mode == sl::Shading::flat;
  const Vec4 color = flat ? hit.triangle->polygon.color : hit.mix(&Vertex::color);
  double alpha = hit.body->material().opacity * color.w *
                 sample(hit, Role::diffuse, probe).value_or(Vec4{1}).w;
  if (const std::optional<Texture>& map = hit.body->textures.of(Role::opacity)) {
    const Vec4 texel = sample(hit, Role::opacity, probe).value_or(Vec4{1});
    alpha *= map->has_alpha() ? texel.w : texel.y;
  }
  return alpha;
}

/// As seen from the front.
inline Vec3 normal_at(const Hit& hit, Probe& probe) {
  const Vec3 normal = hit.mix(&Vertex::normal);
  std::optional<Vec4> texel = sample(hit, Role::normal, probe);
  if (!texel) texel = sample(hit, Role::bump, probe);
  if (!texel) return glm::normalize(normal);

  const Vec4 tangent = hit.mix(&Vertex::tangent);
  // The rules don't say which way is up between a mirrored vertex and an unmirrored one.
  if (std::abs(tangent.w) < 0.999) probe.in_doubt = true;
  const Vec3 bitangent = glm::cross(normal, Vec3{tangent}) * tangent.w;
  const Vec3 local = Vec3{*texel} - 128.0 / 255;
  const double strength = hit.body->material().bump_strength;
  return glm::normalize(strength * (local.x * Vec3{tangent} + local.y * bitangent) +
                        local.z * normal);
}

/// The terms of the lighting equation. The vertex colour has yet to multiply the first two.
struct Surface {
  Vec3 kd{0}, ambient{0}, ks{0}, emissive{0};
};

inline Surface surface_at(const Stage& stage, const Hit& hit, Probe& probe) {
  const sl::Material& material = hit.body->material();
  const ColorSpace space = stage.space;
  const auto color_map = [&](Role role, double if_absent = 1) {
    return space.decode(sample(hit, role, probe).value_or(Vec4{if_absent}));
  };
  const Vec3 diffuse = space.decode(material.diffuse), diffuse_map = color_map(Role::diffuse);
  Surface surface{.kd = diffuse * diffuse_map,
                  .emissive = space.decode(material.emissive) * color_map(Role::emissive)};
  if (hit.body->is_unlit()) return surface;

  const double red = sample(hit, Role::occlusion, probe).value_or(Vec4{1}).x;
  const double occlusion = 1 + material.baked.occlusion_strength * (red - 1);
  const Vec3 ka = space.decode(material.ambient.value_or(material.diffuse));
  const Vec3 baked = color_map(Role::light, 0) * double{material.baked.light_strength};
  surface.ambient =
      (space.decode(stage.scene().ambient) * ka * occlusion + diffuse * baked) * diffuse_map;
  surface.ks = space.decode(material.specular) * color_map(Role::specular);
  return surface;
}

}  // namespace oracle
