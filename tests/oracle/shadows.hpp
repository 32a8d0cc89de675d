#pragma once

// Whether anything lies between a point and a light. A shadow map can only tell to within a few
// texels, so this follows a beam that wide, and is in doubt unless all of the beam agrees.

#include "oracle/lighting.hpp"

namespace oracle {

enum class Blocked { no, partly, wholly };

struct Beam {
  std::array<Ray, 4> corners{};  ///< From the lit surface's plane, with unit directions.
  double contact = 0;            ///< A caster nearer than this may be missed.
  double length = 0;
};

/// A spot's shadows reach this many degrees from its axis.
inline constexpr double widest_spot_shadow = 80;

/// The most that the rules allow, in world units. Flat and Gouraud shading spread a spot's light
/// beyond its cone, where a wider map must serve.
inline double shadow_texel_width(const Stage& stage, const sl::Light& light, const Incidence& in) {
  const double degrees = in.falloff > 0 ? light.angle_degrees : widest_spot_shadow;
  const double map_width =
      light.type == sl::LightType::spot
          ? 2 * in.distance * in.axis_cosine * std::tan(glm::radians(degrees))
          : stage.camera.diameter_up_to(std::exp2(std::ceil(std::log2(stage.farthest))));
  return map_width / light.shadow_map_size;
}

/// Tries a grid of points across the beam.
inline Blocked blocked_by_cutout(const Body& body, const Triangle& triangle,
                                 const std::array<Crossing, 4>& at) {
  constexpr int steps = 6;
  bool some_solid = false, some_clear = false;
  for (int y = 0; y <= steps; ++y) {
    for (int x = 0; x <= steps; ++x) {
      const Vec2 share = Vec2{x, y} / double{steps};
      const Vec3 weights = glm::mix(glm::mix(at[0].weights, at[1].weights, share.x),
                                    glm::mix(at[2].weights, at[3].weights, share.x), share.y);
      Probe unused;
      const double excess =
          alpha_at({&body, &triangle, {weights}}, unused) - body.material().alpha_cutoff;
      some_solid = some_solid || excess > -0.03;
      some_clear = some_clear || excess < 0.03;
    }
  }
  if (!some_solid) return Blocked::no;
  return some_clear ? Blocked::partly : Blocked::wholly;
}

inline Blocked blocked_by(const Body& body, const Triangle& triangle, const Beam& beam) {
  std::array<Crossing, 4> at;
  for (int i = 0; i < 4; ++i) at[i] = crossing(beam.corners[i], triangle);
  const auto all = [&](auto holds) { return std::ranges::all_of(at, holds); };

  const bool edge_on = !all([&](const Crossing& c) { return c.from_behind == at[0].from_behind; });
  if (edge_on) return Blocked::partly;
  for (int i = 0; i < 3; ++i)
    if (all([&](const Crossing& c) { return c.weights[i] < 0; })) return Blocked::no;
  if (all([&](const Crossing& c) { return c.t < 1e-5 || c.t > beam.length; })) return Blocked::no;

  const bool covers = all([&](const Crossing& c) {
    return c.inside() && c.t > beam.contact && c.t < beam.length - beam.contact;
  });
  const Blocked solid = covers ? Blocked::wholly : Blocked::partly;
  return body.is(sl::AlphaMode::cutout) ? std::min(solid, blocked_by_cutout(body, triangle, at))
                                        : solid;
}

inline bool in_shadow(const Stage& stage, const sl::Light& light, const Hit& hit, Probe& probe) {
  const Vec3 point = hit.mix(&Vertex::position), normal = hit.triangle->polygon.normal;
  const Incidence in = incidence(stage.camera, light, point);
  const double texel = shadow_texel_width(stage, light, in);
  if (in.axis_cosine < std::cos(glm::radians(widest_spot_shadow - 1))) probe.in_doubt = true;
  const double facing = glm::dot(normal, in.to_light);
  // To a grazing light, a surface is itself a caster within a few texels.
  if (std::abs(facing) < 0.1) probe.in_doubt = true;

  // An edge is blended over three texels, and a caster within about four may be missed.
  const double half_width = 4 * texel;
  const Vec3 across = glm::normalize(glm::cross(in.to_light, Vec3{0.48, 0.6, 0.64}));
  const Vec3 along = glm::cross(in.to_light, across);
  Beam beam{.contact = 4 * texel / std::abs(facing), .length = in.distance};
  for (int i = 0; i < 4; ++i) {
    const Vec3 aside = half_width * ((i % 2 == 0 ? across : -across) + (i < 2 ? along : -along));
    const Vec3 origin = point + aside - in.to_light * glm::dot(normal, aside) / facing;
    beam.corners[i] = {origin, incidence(stage.camera, light, origin).to_light};
  }

  Blocked blocked = Blocked::no;
  for (const Body& body : stage.bodies) {
    if (!body.casts_shadows()) continue;
    for (const Triangle& triangle : body.triangles) {
      if (!passes_near({point, in.to_light}, triangle, 2 * half_width)) continue;
      blocked = std::max(blocked, blocked_by(body, triangle, beam));
      if (blocked != Blocked::wholly) continue;
      probe.note(Feature::cutout_shadow, body.is(sl::AlphaMode::cutout));
      probe.note(Feature::spot_shadow, light.type == sl::LightType::spot);
      return true;
    }
  }
  if (blocked == Blocked::partly) probe.in_doubt = true;
  return false;
}

}  // namespace oracle
