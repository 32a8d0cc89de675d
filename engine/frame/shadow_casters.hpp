#pragma once

// Where in a scene a directional light's shadows can be at all. Maps are drawn only there.

#include <algorithm>
#include <glm/glm.hpp>
#include <limits>
#include <scanlight/scene.hpp>
#include <vector>

namespace scanlight {

/// A rectangle as a directional light sees it. It starts empty.
struct LightRect {
  glm::dvec2 lower{std::numeric_limits<double>::infinity()};
  glm::dvec2 upper{-std::numeric_limits<double>::infinity()};

  [[nodiscard]] bool empty() const { return !(lower.x <= upper.x && lower.y <= upper.y); }
  [[nodiscard]] double longer_side() const {
    return std::max(upper.x - lower.x, upper.y - lower.y);
  }

  void include(const LightRect& other) {
    if (other.empty()) return;
    lower = glm::min(lower, other.lower);
    upper = glm::max(upper, other.upper);
  }
};

inline LightRect overlap(const LightRect& a, const LightRect& b) {
  return {glm::max(a.lower, b.lower), glm::min(a.upper, b.upper)};
}

/// How far rounding to floats can have moved a box's faces.
[[nodiscard]] double rounding_of(const Bounds& box);

class ShadowCasters {
 public:
  void measure(const Scene& scene);

  /// A box around every object.
  [[nodiscard]] const Bounds& everything() const { return everything_; }

  /// About how far the nearest object is from the camera.
  [[nodiscard]] double nearest() const { return nearest_; }

  /// How far out of place rounding can put a caster that touches a point.
  [[nodiscard]] double rounding_at(glm::dvec3 point) const;

  /// Finds the outlines for one light.
  void look_from(const glm::dmat4& light_from_world);

  /// Every shadow lies within one of these.
  [[nodiscard]] const std::vector<LightRect>& outlines() const { return outlines_; }

 private:
  struct Measured {
    Bounds box;
    bool casts, receives;
  };

  std::vector<Measured> objects_;
  const Measured* convex_ = nullptr;  // the largest caster, if it can't shadow itself
  Bounds everything_;
  double nearest_ = 0;
  std::vector<LightRect> outlines_;
};

}  // namespace scanlight
