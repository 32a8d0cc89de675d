#pragma once

// Hands a world to the engine. Nothing that the oracle works out passes through here.

#include <scanlight/renderer.hpp>

#include "oracle/world.hpp"

namespace oracle {

inline std::vector<sl::Pixel> pixels_of(const Image& image) {
  std::vector<sl::Pixel> pixels;
  pixels.reserve(image.texels.size());
  for (const Vec4& texel : image.texels) {
    const glm::uvec4 bytes{glm::round(texel * 255.0)};
    pixels.push_back(bytes.w << 24 | bytes.x << 16 | bytes.y << 8 | bytes.z);
  }
  return pixels;
}

inline sl::Texture engine_texture(const std::optional<Map>& map) {
  if (!map) return {};
  return sl::Texture{map->image.size.x, map->image.size.y, pixels_of(map->image), map->sampler}
      .mapped(map->set, map->transform);
}

inline sl::Object engine_object(const Thing& thing) {
  sl::Object object = thing.object;
  object.mesh = sl::Mesh{thing.mesh};
  sl::Material& material = object.material;
  material.diffuse_map = engine_texture(thing.maps.of(Role::diffuse));
  material.specular_map = engine_texture(thing.maps.of(Role::specular));
  material.emissive_map = engine_texture(thing.maps.of(Role::emissive));
  material.opacity_map = engine_texture(thing.maps.of(Role::opacity));
  material.normal_map = engine_texture(thing.maps.of(Role::normal));
  material.bump_map = engine_texture(thing.maps.of(Role::bump));
  material.baked.occlusion_map = engine_texture(thing.maps.of(Role::occlusion));
  material.baked.light_map = engine_texture(thing.maps.of(Role::light));
  return object;
}

struct EnginePicture {
  std::vector<sl::Pixel> pixels;
  std::vector<float> distances;
};

inline EnginePicture engine_picture(sl::Renderer& renderer, const World& world) {
  sl::Scene scene = world.scene;
  for (const Thing& thing : world.things) scene.objects.push_back(engine_object(thing));
  EnginePicture picture{pixels_of(world.old_frame),
                        std::vector<float>(world.old_frame.texels.size())};
  renderer.render(scene, {picture.pixels.data(), world.frame_size.x, world.frame_size.y},
                  picture.distances);
  return picture;
}

}  // namespace oracle
