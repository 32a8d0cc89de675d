#pragma once

// The colour of a surface at one point, in flat, Gouraud or Phong shading.

#include "oracle/shadows.hpp"

namespace oracle {

/// A point that is lit, and its share in the pixel.
struct LitPoint {
  Vertex vertex;
  double weight = 1;
  Vec3 intensity{0};
};

inline std::vector<LitPoint> points_to_light(const Hit& hit, sl::Shading mode, Probe& probe) {
  std::vector<LitPoint> points;
  if (mode == sl::Shading::flat) {
    points.push_back({hit.triangle->polygon});
  } else if (mode == sl::Shading::gouraud) {
    for (int i = 0; i < 3; ++i) points.push_back({hit.triangle->corners[i], hit.at.weights[i]});
  } else {
    points.push_back({{.position = hit.mix(&Vertex::position),
                       .normal = normal_at(hit, probe),
                       .color = hit.mix(&Vertex::color)}});
  }
  if (hit.at.from_behind)
    for (LitPoint& point : points) point.vertex.normal *= -1;
  return points;
}

/// The normal and bump maps count only in Phong shading, which has a single point to clamp.
inline bool has_maps(const Body& body) {
  return std::ranges::any_of(std::array{Role::diffuse, Role::specular, Role::emissive,
                                        Role::opacity, Role::occlusion, Role::light},
                             [&](Role role) {
                               const bool ignored =
                                   role == Role::opacity && body.is(sl::AlphaMode::opaque);
                               return body.textures.of(role) && !ignored;
                             });
}

inline Vec3 lit_color(const Stage& stage, const Hit& hit, sl::Shading mode, const Surface& surface,
                      std::vector<LitPoint> points, Probe& probe) {
  for (LitPoint& point : points)
    point.intensity = surface.emissive + surface.ambient * Vec3{point.vertex.color};

  int shadow_count = 0;
  for (const sl::Light& light : stage.scene().lights) {
    std::array<Vec3, 3> added{};
    for (std::size_t i = 0; i < points.size(); ++i)
      added[i] =
          reflected(stage, light, surface, hit.body->material().shininess, points[i].vertex, probe);
    if (light.casts_shadows) {
      ++shadow_count;
      if (added != std::array<Vec3, 3>{} && in_shadow(stage, light, hit, probe)) {
        probe.note_choice(Feature::shadow_in_flat, static_cast<int>(mode) - 1);
        probe.note(Feature::fourth_shadow, shadow_count > 3);
        continue;
      }
    }
    for (std::size_t i = 0; i < points.size(); ++i) points[i].intensity += added[i];
  }

  Vec3 color{0};
  for (const LitPoint& point : points)
    color += point.weight * (has_maps(*hit.body) ? point.intensity : clamped(point.intensity));
  return clamped(color);
}

inline Vec3 fogged(const Stage& stage, Vec3 color, Vec3 point, bool additive, Probe& probe) {
  const std::optional<sl::Fog>& fog = stage.scene().fog;
  if (!fog) return color;
  const double d = glm::distance(point, stage.camera.position);
  const double share = std::clamp((d - fog->start) / (fog->end - fog->start), 0.0, 1.0);
  probe.note(Feature::fog, share > 0 && share < 1);
  const Vec3 fog_color = stage.space.decode(fog->color.value_or(stage.scene().background));
  return glm::mix(color, additive ? Vec3{0} : fog_color, share);
}

inline void note_geometry(const Hit& hit, Probe& probe) {
  const Thing& thing = *hit.body->thing;
  const bool mirroring_transform = mirrors(thing.object.transform);
  probe.note(Feature::own_mode, thing.object.shading.has_value());
  probe.note(Feature::polygon, thing.mesh.polygon_sizes[0] > 3);
  probe.note(Feature::vertex_colors, !thing.mesh.colors.empty());
  probe.note(Feature::back_face, hit.at.from_behind);
  probe.note(Feature::skinning, !thing.mesh.joints.empty());
  probe.note(Feature::mirroring_transform, mirroring_transform);
  probe.note(Feature::mirroring_joint, hit.triangle->corners[0].mirrored != mirroring_transform);
}

inline Vec3 shade(const Stage& stage, const Hit& hit, glm::ivec2 pixel, Probe& probe) {
  const sl::Material& material = hit.body->material();
  const sl::Shading mode = hit.body->mode;
  const Surface surface = surface_at(stage, hit, probe);
  const std::vector<LitPoint> points = points_to_light(hit, mode, probe);
  const Vec3 position = hit.mix(&Vertex::position);
  const Vec3 albedo = surface.kd * Vec3{hit.mix(&Vertex::color)};
  note_geometry(hit, probe);
  if (!hit.body->is_unlit()) probe.note_choice(Feature::wireframe, mode);
  probe.note(Feature::unlit, hit.body->is_unlit());

  Vec3 color = hit.body->is_unlit() ? clamped(albedo + surface.emissive)
                                    : lit_color(stage, hit, mode, surface, points, probe);
  if (material.shader) {
    probe.note(Feature::shader);
    const sl::ShaderInput input{.pixel = pixel,
                                .position = position,
                                .normal = points[0].vertex.normal,
                                .to_eye = stage.camera.to_eye(position),
                                .uv = footprint(hit, sl::UvSet::first, probe).uv,
                                .albedo = stage.space.encode(albedo),
                                .lit = stage.space.encode(color)};
    color = stage.space.decode(clamped(material.shader(input)));
  }
  return fogged(stage, color, position, hit.body->is(sl::AlphaMode::additive), probe);
}

}  // namespace oracle
