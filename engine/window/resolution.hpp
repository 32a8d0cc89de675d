#pragma once

#include <glm/vec2.hpp>
#include <vector>

namespace scanlight {

/// Chooses how many pixels a frame gets, so that drawing keeps up with the display.
class Resolution {
 public:
  /// How long a frame took, in seconds.
  struct Timing {
    float work;      ///< From taking its input to having shown it.
    float interval;  ///< Since the one before.
  };

  /// Call after each frame. `period` is the time that a frame should take, and `window` the most
  /// pixels that it could have.
  void adapt(Timing timing, float period, glm::ivec2 window);

  /// The frame's size in a window of this size.
  [[nodiscard]] glm::ivec2 frame_size(glm::ivec2 window) const;

 private:
  float scale_ = 1;  // along each side
  std::vector<Timing> recent_;
};

}  // namespace scanlight
