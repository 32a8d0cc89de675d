#pragma once

#include <scanlight/scene.hpp>
#include <vector>

namespace scanlight {

/// From where one shadow map is drawn. It is in double precision, so that shadows far from the
/// origin stay in place.
struct ShadowCamera {
  glm::dmat4 light_from_world{1};  ///< The light looks down -Z, at the middle of the map.
  bool perspective = false;        ///< True for a spot light.
  glm::ivec2 size{0};              ///< In texels.
  double texel_width = 0;          ///< In world units; in perspective, at a distance of 1.
  float near_plane = 0;            ///< Nothing closer to the light casts a shadow.
  /// The map serves what the maps before it don't, up to this distance along the scene's camera's
  /// axis.
  float reach = 0;
};

/// A spot light has one map for its cone, and a wider one if flat or Gouraud shading may spread its
/// light beyond that. A directional light has a cascade of them, from near the camera to far from
/// it. None if no shadow could be seen in a frame of this aspect ratio (width / height).
[[nodiscard]] std::vector<ShadowCamera> shadow_cameras(const Scene& scene, const Light& light,
                                                       float aspect);

}  // namespace scanlight
