#pragma once

// What every stage needs to know about a frame: the camera, the lights and the frame's size.
// Lighting happens in view space, where the eye is the origin.

#include <glm/glm.hpp>
#include <scanlight/scene.hpp>
#include <vector>

namespace scanlight {

class Probe;

/// Vertices snap to a grid of 256 steps a pixel.
inline constexpr int subpixel_bits = 8;
inline constexpr int subpixels = 1 << subpixel_bits;
inline constexpr int half_pixel = subpixels / 2;

/// A light in view space.
struct ViewLight {
  LightType type;
  glm::vec3 position;
  glm::vec3 backward;  ///< Unit length, against the way the light travels.
  Color color;
  Attenuation attenuation;
  bool fades;          ///< The attenuation is not 1, 0, 0.
  float rim_cosine;    ///< Of a spot's half-angle.
  float rim_hardness;  ///< How fast the light rises from 0 to 1 as the cosine grows from there.
};

struct View {
  /// Throws Error for a camera, light or setting that makes no sense. Reuses its memory.
  void set(const Scene& scene, int frame_width, int frame_height);

  int supersampling = 1;
  int width = 0;  ///< In samples: the frame's width times `supersampling`.
  int height = 0;

  glm::dmat4 view_from_world{1};
  bool perspective = true;
  glm::vec2 clip_from_view{1};  ///< Scales x and y so that the frame's edges are at -w and w.
  glm::vec2 ray_start{0};       ///< View-space x and y of sample (0, 0) where w is 1.
  glm::vec2 ray_step{0};        ///< The same from one sample to the next.
  float near_plane = 0;
  float far_plane = 0;
  /// Triangles are cut where |x| or |y| passes w times this, rather than at the frame's edge, so
  /// few are cut at all. A power of two, so that the product is exact.
  glm::vec2 guard_band{1};

  std::vector<ViewLight> lights;
  Color ambient{0};
  Highlight highlight = Highlight::halfway;
  bool linear_light = false;
  Pixel background = 0;
  bool keeps_frame = false;  ///< What the frame holds takes the background's place.
  Probe* probe = nullptr;

  /// A display colour in the space that the arithmetic is done in.
  [[nodiscard]] Color working_color(Color color) const {
    return linear_light ? linear_from_srgb(color) : color;
  }
};

}  // namespace scanlight
