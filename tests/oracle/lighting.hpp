#pragma once

// The lighting equation at one point.

#include "oracle/surface.hpp"

namespace oracle {

/// A light as one point sees it.
struct Incidence {
  Vec3 to_light{0};  ///< Unit length.
  double distance = std::numeric_limits<double>::infinity();
  double falloff = 1;
  double axis_cosine = 1;  ///< Of the angle from a spot's axis.
  bool in_soft_edge = false;
};

inline Incidence incidence(const Camera& camera, const sl::Light& light, Vec3 point) {
  Vec3 position{light.position}, direction = glm::normalize(Vec3{light.direction});
  if (light.follows_camera) {
    position = camera.position + camera.axes * position;
    direction = camera.axes * direction;
  }
  if (light.type == sl::LightType::directional) return {-direction};

  const double d = glm::distance(position, point);
  const auto [constant, linear, quadratic] = light.attenuation;
  Incidence result{(position - point) / d, d, 1 / (constant + linear * d + quadratic * d * d)};
  if (light.range > 0)
    result.falloff *= std::pow(std::max(1 - std::pow(d / light.range, 2), 0.0), 2);
  if (light.type == sl::LightType::spot) {
    const double cosine = -glm::dot(result.to_light, direction);
    const double rim = std::cos(glm::radians(double{light.angle_degrees}));
    const double core =
        std::cos(glm::radians(double{light.angle_degrees} - light.soft_edge_degrees));
    result.axis_cosine = cosine;
    result.in_soft_edge = cosine > rim && cosine < core;
    if (cosine <= rim) result.falloff = 0;
    if (result.in_soft_edge) result.falloff *= (cosine - rim) / (core - rim);
  }
  return result;
}

/// What one light adds at a point, were nothing in its way.
inline Vec3 reflected(const Stage& stage, const sl::Light& light, const Surface& surface,
                      double shininess, const Vertex& point, Probe& probe) {
  const Incidence in = incidence(stage.camera, light, point.position);
  const Vec3 n = point.normal, l = in.to_light, v = stage.camera.to_eye(point.position);
  const double n_dot_l = glm::dot(n, l);
  if (in.falloff == 0) return Vec3{0};
  // The highlight ends abruptly here, and on a flat polygon no nudge of the ray would show that.
  if (std::abs(n_dot_l) < 1e-3) probe.in_doubt = true;
  if (n_dot_l <= 0) return Vec3{0};

  const double cosine = stage.scene().highlight == sl::Highlight::halfway
                            ? glm::dot(n, glm::normalize(l + v))
                            : glm::dot(2 * n_dot_l * n - l, v);
  double highlight = std::pow(std::max(cosine, 0.0), shininess);
  if (highlight < 0x1p-13) highlight = 0;

  probe.note_choice(Feature::directional_light, light.type);
  if (highlight > 0.1) probe.note_choice(Feature::halfway_highlight, stage.scene().highlight);
  probe.note(Feature::range, light.range > 0 && light.type != sl::LightType::directional);
  probe.note(Feature::soft_edge, in.in_soft_edge);
  probe.note(Feature::light_follows_camera, light.follows_camera);
  return stage.space.decode(light.color) * in.falloff *
         (surface.kd * Vec3{point.color} * n_dot_l + surface.ks * highlight);
}

}  // namespace oracle
