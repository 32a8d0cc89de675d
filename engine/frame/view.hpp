#pragma once

// What every stage needs to know about a frame: the camera, the lights and the frame's size.
// Lighting happens in view space, where the eye is the origin.

#include <glm/glm.hpp>
#include <scanlight/scene.hpp>
#include <span>
#include <vector>

namespace scanlight {

/// Vertices snap to a grid of 256 steps a pixel.
inline constexpr int subpixel_bits = 8;
inline constexpr int subpixels = 1 << subpixel_bits;
inline constexpr int half_pixel = subpixels / 2;

/// The depths that a light sees. The light's space is like view space, with the light for the eye.
struct ShadowMap {
  std::vector<float> depths;
  glm::ivec2 size{0};
  bool perspective = false;
  glm::mat4x3 light_from_view{1};
  float texel_width = 0;  ///< In perspective, at a distance of 1.
  float reach = 0;        ///< Points farther than this along the camera's axis use a later map.
};

/// A light in view space.
struct ViewLight {
  LightType type;
  glm::vec3 position;
  glm::vec3 backward;  ///< Unit length, against the way the light travels.
  Color color;
  Attenuation attenuation;
  bool is_attenuated;  ///< The attenuation is not 1, 0, 0.
  bool fades;          ///< It is attenuated, has a range, or is a spot.
  float rim_cosine;    ///< Of a spot's half-angle.
  float rim_hardness;  ///< How fast the light rises from 0 to 1 as the cosine grows from there.
  float range;         ///< 0 if it has none.
  float per_range_squared;                 ///< 1 / range^2, or 0.
  std::span<const ShadowMap> shadow_maps;  ///< From near the camera to far from it.
  bool casts_shadows;                      ///< It has some.
};

/// All of a View but its lights.
struct ViewSettings {
  int supersampling = 1;
  int width = 0;  ///< In samples: the frame's width times `supersampling`.
  int height = 0;

  glm::dmat4 view_from_world{1};
  glm::mat4x3 world_from_view{1};
  bool perspective = true;
  glm::vec2 clip_from_view{1};  ///< Scales x and y so that the frame's edges are at -w and w.
  glm::vec2 ray_start{0};       ///< View-space x and y of sample (0, 0) where w is 1.
  glm::vec2 ray_step{0};        ///< The same from one sample to the next.
  float near_plane = 0;
  float far_plane = 0;
  /// Triangles are cut where |x| or |y| passes w times this, rather than at the frame's edge, so
  /// few are cut at all. A power of two, so that the product is exact.
  glm::vec2 guard_band{1};

  bool depth_only = false;  ///< This is a light's view, for its shadow map.
  int shadows = 0;          ///< How many lights have shadow maps.
  bool has_ranged_lights = false;
  Color ambient{0};
  Highlight highlight = Highlight::halfway;
  bool linear_light = false;
  Pixel background = 0;
  bool keeps_frame = false;  ///< What the frame holds takes the background's place.

  std::optional<Sky> sky;
  glm::vec3 up{0};                      ///< The world's +Y.
  glm::vec2 sky_start{0}, sky_step{0};  ///< Like the rays, but never parallel.
  bool fogged = false;
  Color fog_color{0};
  float fog_start = 0;
  float fog_per_unit = 0;

  /// A display colour in the space that the arithmetic is done in.
  [[nodiscard]] Color working_color(Color color) const {
    return linear_light ? linear_from_srgb(color) : color;
  }

  [[nodiscard]] float distance_at(float depth) const {
    return perspective && depth > 0 ? 1 / depth : -depth;
  }
};

struct View : ViewSettings {
  /// Throws Error for a camera, light or setting that makes no sense. Reuses its memory.
  void set(const Scene& scene, int frame_width, int frame_height);

  /// The size is in samples.
  void set_camera(const Camera& camera, glm::ivec2 size);

  /// The part of that which a shadow map needs. In perspective, `sample_width` is that at a
  /// distance of 1.
  void set_lens(const glm::dmat4& new_view_from_world, bool new_perspective, glm::ivec2 size,
                double sample_width);

  std::vector<ViewLight> lights;
};

/// Of what a camera sees; in perspective, at a distance of 1.
[[nodiscard]] double half_height_of(const Camera& camera);

/// What a driver draws into. Either may be absent.
struct Target {
  FrameView colors;
  float* depths = nullptr;  ///< One for each pixel, in rows with no gaps.
};

}  // namespace scanlight
