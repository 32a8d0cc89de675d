#pragma once

#include <scanlight/scene.hpp>
#include <string>

#include "prepared/prepared_texture.hpp"

namespace bench {

inline constexpr int most_cascades = 5;

/// Which of Scanlight's own mip chains the peer gets for a diffuse map, so that both filter the
/// same texels.
[[nodiscard]] scanlight::Reading diffuse_reading(const scanlight::Material& material);

struct ShaderSources {
  std::string vertex, fragment;
};

/// GLSL that does for one kind of material just what Scanlight does, and no more: the lights are
/// unrolled and whatever the material doesn't use is left out.
[[nodiscard]] ShaderSources make_shaders(const scanlight::Scene& scene,
                                         const scanlight::Object& object, bool textured,
                                         bool vertex_colors, bool instanced, bool depth_only);

}  // namespace bench
