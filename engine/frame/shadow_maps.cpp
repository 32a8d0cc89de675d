#include "frame/shadow_maps.hpp"

#include <algorithm>
#include <limits>

namespace scanlight {

void ShadowMaps::draw(const Scene& scene, View& view, const DepthPass& draw_depths) {
  const float aspect = static_cast<float>(view.width) / static_cast<float>(view.height);
  for (std::size_t index = 0; index < scene.lights.size(); ++index) {
    if (!scene.lights[index].casts_shadows) continue;
    if (view.shadows == 0) fitter_.measure(scene);
    const std::span<const ShadowCamera> cameras = fitter_.fit(scene, scene.lights[index], aspect);
    if (cameras.empty()) continue;
    if (view.shadows == std::ssize(maps_)) maps_.emplace_back();
    std::vector<ShadowMap>& maps = maps_[view.shadows++];
    if (maps.size() < cameras.size()) maps.resize(cameras.size());

    for (std::size_t i = 0; i < cameras.size(); ++i) {
      const ShadowCamera& camera = cameras[i];
      ShadowMap& map = maps[i];
      map.size = camera.size;
      map.perspective = camera.perspective;
      map.light_from_view =
          glm::dmat4x3{camera.light_from_world * glm::inverse(view.view_from_world)};
      map.texel_width = static_cast<float>(camera.texel_width);
      map.reach = camera.reach;
      // A map's size changes from frame to frame, and growing would clear what it gained each time.
      map.depths.resize(
          std::max(map.depths.size(), static_cast<std::size_t>(map.size.x) * map.size.y));

      light_view_.depth_only = true;
      light_view_.set_lens(camera.light_from_world, camera.perspective, camera.size,
                           camera.texel_width);
      light_view_.near_plane = camera.near_plane;
      light_view_.far_plane = std::numeric_limits<float>::max();
      draw_depths(light_view_, map.depths.data());
    }
    view.lights[index].shadow_maps = {maps.data(), cameras.size()};
    view.lights[index].casts_shadows = true;
  }
}

}  // namespace scanlight
