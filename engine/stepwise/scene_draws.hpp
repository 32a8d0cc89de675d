#pragma once

// Which draws the stepwise driver has, and in what order it takes them.

#include <algorithm>
#include <deque>
#include <vector>

#include "frame/draws.hpp"
#include "frame/skinning.hpp"
#include "pipeline/modes/shading.hpp"

SCANLIGHT_BEGIN_TARGET

class SceneDraws {
 public:
  /// Layers come after the opaque surfaces, because they are tested against the finished depths.
  std::vector<const Draw*> surfaces;
  /// The last object's first, so that the first object's lines end up on top.
  std::vector<const Draw*> on_top;

  SceneDraws(const Scene& scene, const View& view) {
    draws_.resize(scene);
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
      const Object& object = scene.objects[i];
      const Shape* posed = object.joints.empty()
                               ? nullptr
                               : pose_shape(object, is_flat(scene, object), shapes_.emplace_back());
      for (Draw& draw : draws_.make(scene, view, i, posed)) {
        if (draw.mesh == nullptr) continue;
        choose_varyings(draw);
        (draw.on_top ? on_top : surfaces).push_back(&draw);
      }
    }
    std::stable_partition(surfaces.begin(), surfaces.end(),
                          [](const Draw* draw) { return draw->pass != Pass::layer; });
    std::reverse(on_top.begin(), on_top.end());
  }

  SceneDraws(const SceneDraws&) = delete;
  SceneDraws& operator=(const SceneDraws&) = delete;
  ~SceneDraws() = default;

 private:
  std::deque<PosedShape> shapes_;
  Draws draws_;
};

SCANLIGHT_END_TARGET
