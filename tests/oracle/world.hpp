#pragma once

// What the oracle is given: a scene's settings, and its own copy of every vertex and texel.
// The oracle follows docs/rendering.md in double precision, and calls nothing in the engine.

#include <array>
#include <glm/glm.hpp>
#include <optional>
#include <scanlight/scene.hpp>
#include <vector>

namespace sl = scanlight;

namespace oracle {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Vec4 = glm::dvec4;

/// Red, green, blue and alpha from 0 to 1, row by row from the top.
struct Image {
  glm::ivec2 size{0};
  std::vector<Vec4> texels{};

  [[nodiscard]] Vec4 at(int x, int y) const { return texels[y * size.x + x]; }
};

struct Map {
  Image image{};
  sl::Sampler sampler{};
  sl::UvSet set = sl::UvSet::first;
  sl::UvTransform transform{};
};

enum class Role { diffuse, specular, emissive, opacity, normal, bump, occlusion, light };
inline constexpr int role_count = 8;

template <class T>
struct ByRole : std::array<T, role_count> {
  T& of(Role role) { return (*this)[static_cast<int>(role)]; }
  [[nodiscard]] const T& of(Role role) const { return (*this)[static_cast<int>(role)]; }
};

struct Thing {
  sl::MeshData mesh{};  ///< Convex polygons, with every attribute but colours and joints given.
  sl::Object object{};  ///< Without its mesh and textures.
  ByRole<std::optional<Map>> maps{};
};

struct World {
  sl::Scene scene{};  ///< Without its objects.
  std::vector<Thing> things{};
  glm::ivec2 frame_size{0};
  Image old_frame{};  ///< What the frame holds before it is drawn in.
};

inline Vec3 clamped(Vec3 color) { return glm::clamp(color, 0.0, 1.0); }

/// Between display values and those that the arithmetic is done on.
struct ColorSpace {
  bool linear = false;

  [[nodiscard]] Vec3 decode(Vec3 color) const {
    for (int i = 0; linear && i < 3; ++i)
      color[i] = color[i] <= 0.04045 ? color[i] / 12.92 : std::pow((color[i] + 0.055) / 1.055, 2.4);
    return color;
  }
  [[nodiscard]] Vec3 encode(Vec3 color) const {
    for (int i = 0; linear && i < 3; ++i)
      color[i] =
          color[i] <= 0.0031308 ? color[i] * 12.92 : 1.055 * std::pow(color[i], 1 / 2.4) - 0.055;
    return color;
  }
};

}  // namespace oracle
