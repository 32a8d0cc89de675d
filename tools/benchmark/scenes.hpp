#pragma once

// What the benchmark draws.

#include <array>
#include <filesystem>
#include <functional>
#include <scanlight/scanlight.hpp>
#include <string>
#include <vector>

namespace bench {

namespace sl = scanlight;

inline constexpr std::array mode_names{"wireframe", "flat", "Gouraud", "Phong"};

/// A scene, and the path that its camera takes.
struct Shot {
  sl::Scene scene;
  /// For a share of the way from 0 to 1.
  std::function<sl::Camera(float)> camera_at;
};

struct Case {
  std::string group;  ///< Cases of one group are averaged together.
  std::string name;
  std::function<Shot()> make;
  std::vector<sl::Shading> modes{sl::Shading::gouraud, sl::Shading::phong};
  glm::ivec2 size{1920, 1080};
};

/// The built-in cases; then each of `models` from outside, and each of `buildings` from inside.
[[nodiscard]] std::vector<Case> make_cases(const std::vector<std::filesystem::path>& models,
                                           const std::vector<std::filesystem::path>& buildings);

[[nodiscard]] Shot fine_knot(int triangles);
[[nodiscard]] Shot textured_hall(bool normal_maps);

/// Walks along the longest side of the objects, low down, looking about.
[[nodiscard]] Shot walk_through(const sl::Model& building);

}  // namespace bench
