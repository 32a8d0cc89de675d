#pragma once

#include <functional>
#include <glm/glm.hpp>
#include <memory>
#include <scanlight/frame.hpp>
#include <span>

namespace scanlight {

struct PreparedTexture;

enum class Filter {
  nearest,      ///< The one texel under the pixel.
  bilinear,     ///< The four nearest texels, blended.
  trilinear,    ///< Bilinear in the two best mip levels, blended.
  nearest_mip,  ///< Bilinear in the one best mip level: quicker, but the change of level can show.
};

/// What lies outside texture coordinates 0 to 1.
enum class Wrap { repeat, clamp, mirror };

struct Sampler {
  Filter filter = Filter::trilinear;
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
};

/// A cheap, shared handle to an immutable image and its mipmaps, and the way to sample it.
/// Texture coordinate (0, 0) is the top left corner and (1, 1) the bottom right.
class Texture {
 public:
  /// No texture.
  Texture() = default;

  /// Copies width * height texels, row by row from the top, with straight alpha.
  Texture(int width, int height, std::span<const Pixel> texels, Sampler sampler = {});

  /// Copies a frame. Quick enough to call every frame, as it makes mipmaps only for a trilinear
  /// sampler.
  explicit Texture(FrameView frame, Sampler sampler = {Filter::bilinear, Wrap::clamp, Wrap::clamp});

  /// The same image, sampled another way.
  [[nodiscard]] Texture with(Sampler sampler) const;

  explicit operator bool() const { return prepared_ != nullptr; }
  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  [[nodiscard]] Sampler sampler() const { return sampler_; }

  /// Throws Error outside the image.
  [[nodiscard]] Pixel texel(int x, int y) const;

  /// For the engine; null when there is no texture.
  [[nodiscard]] const PreparedTexture* prepared() const { return prepared_.get(); }

 private:
  std::shared_ptr<const PreparedTexture> prepared_;
  Sampler sampler_;
};

/// A texture from a formula: the colour and alpha at each texel's (u, v).
[[nodiscard]] Texture make_texture(int width, int height,
                                   const std::function<glm::vec4(glm::vec2)>& color_at,
                                   Sampler sampler = {});

}  // namespace scanlight
