#pragma once

// A world made ready for rays.

#include "oracle/geometry.hpp"

namespace oracle {

/// A shader is told of each pixel, and an unlit surface has no light to work out any less often.
inline sl::Shading mode_of(const sl::Object& object, const sl::Scene& scene) {
  const sl::Shading chosen = object.shading.value_or(scene.shading);
  const bool by_pixel = object.material.shader || object.material.unlit;
  return by_pixel && chosen != sl::Shading::wireframe ? sl::Shading::phong : chosen;
}

struct Body {
  Body(const Thing& source, const sl::Scene& scene)
      : thing{&source},
        mode{mode_of(source.object, scene)},
        polygons{placed_polygons(source, {scene.linear_light})},
        triangles{fans_of(polygons, {scene.linear_light})} {
    for (int i = 0; i < role_count; ++i) {
      if (const std::optional<Map>& map = source.maps[i])
        textures[i].emplace(*map, static_cast<Role>(i), !is(sl::AlphaMode::opaque));
    }
  }

  [[nodiscard]] const sl::Material& material() const { return thing->object.material; }
  [[nodiscard]] bool is(sl::AlphaMode alpha_mode) const {
    return material().alpha_mode == alpha_mode;
  }
  [[nodiscard]] bool is_unlit() const { return material().unlit && !material().shader; }
  [[nodiscard]] bool is_wireframe() const { return mode == sl::Shading::wireframe; }
  [[nodiscard]] bool is_layer() const {
    return !is_wireframe() &&
           (is(sl::AlphaMode::blend) || is(sl::AlphaMode::additive) || !material().depth_write);
  }
  [[nodiscard]] bool casts_shadows() const {
    return material().casts_shadows && !is_wireframe() && !is_layer();
  }

  const Thing* thing;
  sl::Shading mode;
  std::vector<Polygon> polygons;
  std::vector<Triangle> triangles;
  ByRole<std::optional<Texture>> textures{};
};

/// A point of a triangle.
struct Hit {
  const Body* body = nullptr;
  const Triangle* triangle = nullptr;
  Crossing at{};
  Vec3 weights_right{0},
      weights_down{0};  ///< How far a pixel right and a pixel down move the weights.

  template <class T>
  [[nodiscard]] T mix(T Vertex::* attribute) const {
    return triangle->mix(attribute, at.weights);
  }
};

struct Stage {
  explicit Stage(const World& source)
      : world{&source},
        camera{source.scene.camera, source.frame_size},
        space{source.scene.linear_light} {
    for (const Thing& thing : source.things) {
      for (const Polygon& polygon : bodies.emplace_back(thing, source.scene).polygons)
        for (const Vertex& vertex : polygon)
          farthest = std::max(farthest, camera.distance_to(vertex.position));
    }
  }

  [[nodiscard]] const sl::Scene& scene() const { return world->scene; }

  /// What the depth test compares, as a distance: the bias scales 1/w, or minus the distance.
  [[nodiscard]] double biased(double distance, const Body& body) const {
    const double bias = body.material().depth_bias;
    return camera.orthographic ? distance * (1 - bias) : distance / (1 + bias);
  }

  const World* world;
  Camera camera;
  ColorSpace space;
  std::vector<Body> bodies;
  double farthest = 1;  ///< Along the camera's axis.
};

}  // namespace oracle
