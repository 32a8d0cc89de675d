#pragma once

#include <scanlight/color.hpp>
#include <vector>

namespace scanlight {

enum class LightType { directional, point, spot };

/// Point and spot lights fade by 1 / (constant + linear * d + quadratic * d * d) at distance d.
struct Attenuation {
  float constant = 1;
  float linear = 0;
  float quadratic = 0;
};

/// One light. The fourth kind, ambient light, is `Scene::ambient`.
struct Light {
  LightType type = LightType::directional;
  glm::vec3 position{0, 0, 0};    ///< Point and spot.
  glm::vec3 direction{0, -1, 0};  ///< Directional and spot: the way the light travels.
  Color color{1, 1, 1};
  Attenuation attenuation{};
  float angle_degrees = 30;     ///< Spot: from the axis to the rim of the cone, 0 to 180.
  float soft_edge_degrees = 0;  ///< Spot: how far inside the rim the light starts to fade.
  bool follows_camera = false;  ///< Position and direction are in view space, not the world's.
  /// Point and spot: above 0, the light fades to nothing at this distance, by (1 - (d /
  /// range)^2)^2, and costs nothing beyond it.
  float range = 0;

  bool casts_shadows = false;  ///< Directional and spot; a spot's reach 80 degrees from its axis.
  /// The most texels along a side of each shadow map, 16 to 8192. A shadow's soft edge is three
  /// texels wide.
  int shadow_map_size = 1024;
  /// Directional: above 0, shadows end this far from the camera, which saves drawing the rest.
  float shadow_distance = 0;
};

/// A key and a fill light that follow the camera, so that whatever it sees is lit.
[[nodiscard]] std::vector<Light> default_lights();

}  // namespace scanlight
