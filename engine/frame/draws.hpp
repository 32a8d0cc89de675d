#pragma once

#include <span>
#include <vector>

#include "frame/draw.hpp"

namespace scanlight {

/// A frame's draws. Each object has one or, if lines can go over its surface, two. It reuses its
/// memory.
class Draws {
 public:
  void resize(const Scene& scene);

  /// Makes one object's draws, but for their varyings. `posed` is null unless it is skinned.
  /// Throws Error for a bad material. Threads may make different objects' at the same time.
  std::span<Draw> make(const Scene& scene, const View& view, std::size_t object_index,
                       const Shape* posed);

  [[nodiscard]] std::span<const Draw> all() const { return draws_; }

 private:
  std::vector<Draw> draws_;
  std::vector<Maps> maps_;  // for each object
};

[[nodiscard]] int draws_per_object(const Scene& scene);

/// Whether the object's polygons will be lit as wholes.
inline bool is_flat(const Scene& scene, const Object& object) {
  return object.shading.value_or(scene.shading) == Shading::flat;
}

}  // namespace scanlight
