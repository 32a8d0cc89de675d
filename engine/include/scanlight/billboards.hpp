#pragma once

#include <scanlight/color.hpp>
#include <scanlight/mesh.hpp>
#include <span>
#include <vector>

namespace scanlight {

/// A rectangle that always faces the camera.
struct Billboard {
  glm::vec3 position{0};  ///< Of its middle.
  glm::vec2 size{1, 1};   ///< In world units, whatever the object's transform.
  Color color{1, 1, 1};
  float opacity = 1;
  float rotation_degrees = 0;  ///< Counter-clockwise.
  glm::vec2 uv_top_left{0, 0};
  glm::vec2 uv_bottom_right{1, 1};
};

/// Quick enough to call every frame.
[[nodiscard]] Mesh make_billboards(std::span<const Billboard> billboards);

/// White, fading from opaque in the middle to clear at the rim: a spark, or a puff of smoke.
[[nodiscard]] Texture make_soft_dot(int size = 32);

struct Particle {
  Billboard look{};  ///< It fades out over its life.
  glm::vec3 velocity{0};
  glm::vec3 acceleration{0};
  float life_seconds = 1;
  float age_seconds = 0;
};

struct Particles {
  std::vector<Particle> alive{};

  void emit(const Particle& particle) { alive.push_back(particle); }

  /// Moves them on, and removes those whose time is up.
  void advance(float seconds);

  [[nodiscard]] Mesh mesh() const;
};

}  // namespace scanlight
