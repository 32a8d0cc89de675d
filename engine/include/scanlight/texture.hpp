#pragma once

#include <cstdint>
#include <functional>
#include <glm/glm.hpp>
#include <memory>
#include <scanlight/frame.hpp>
#include <span>

namespace scanlight {

struct PreparedTexture;

enum class Filter : std::uint8_t {
  nearest,      ///< The one texel under the pixel.
  bilinear,     ///< The four nearest texels, blended.
  trilinear,    ///< Bilinear in the two best mip levels, blended.
  nearest_mip,  ///< Bilinear in the one best mip level: quicker, but the change of level can show.
};

/// What lies outside texture coordinates 0 to 1.
enum class Wrap : std::uint8_t { repeat, clamp, mirror };

struct Sampler {
  Filter filter = Filter::trilinear;
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;

  bool operator==(const Sampler&) const = default;
};

/// Texture coordinates are scaled, then rotated about (0, 0), then offset.
struct UvTransform {
  glm::vec2 scale{1, 1};
  glm::vec2 offset{0, 0};
  float rotation_degrees = 0;  ///< Turns the coordinates counter-clockwise, as in glTF.

  bool operator==(const UvTransform&) const = default;
};

/// Which of a mesh's texture coordinates a map follows.
enum class UvSet : std::uint8_t {
  first,   ///< `MeshData::uvs`, after the material's `uv_transform`.
  second,  ///< `MeshData::second_uvs`. On a mesh without them, the map follows the first set.
};

/// A cheap, shared handle to an immutable image and its mipmaps, and the way to sample it.
/// Texture coordinate (0, 0) is the top left corner and (1, 1) the bottom right.
class Texture {
 public:
  /// No texture.
  Texture() = default;

  /// Copies width * height texels, row by row from the top, with straight alpha.
  Texture(int width, int height, std::span<const Pixel> texels, Sampler sampler = {});

  /// Copies a frame. Quick enough to call every frame, as it makes mipmaps only once a sampler
  /// needs them.
  explicit Texture(FrameView frame, Sampler sampler = {Filter::bilinear, Wrap::clamp, Wrap::clamp});

  /// The same image, sampled another way.
  [[nodiscard]] Texture with(Sampler sampler) const;

  /// The same image, laid on a mesh another way: a map's own set and transform.
  [[nodiscard]] Texture mapped(UvSet set, const UvTransform& transform = {}) const;

  /// One cell of an atlas, as a texture of its own, so that no filter reaches the next cell. Quick
  /// to ask for again. Throws Error unless the cell lies within the image.
  [[nodiscard]] Texture cropped(int x, int y, int width, int height) const;

  explicit operator bool() const { return prepared_ != nullptr; }
  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  [[nodiscard]] Sampler sampler() const { return sampler_; }
  [[nodiscard]] UvSet uv_set() const { return uv_set_; }
  [[nodiscard]] const UvTransform& uv_transform() const { return uv_transform_; }

  /// Throws Error outside the image.
  [[nodiscard]] Pixel texel(int x, int y) const;

  /// For the engine; null when there is no texture.
  [[nodiscard]] const PreparedTexture* prepared() const { return prepared_.get(); }

 private:
  std::shared_ptr<const PreparedTexture> prepared_;
  Sampler sampler_;
  UvSet uv_set_ = UvSet::first;
  UvTransform uv_transform_;
};

/// A texture from a formula: the colour and alpha at each texel's (u, v).
[[nodiscard]] Texture make_texture(int width, int height,
                                   const std::function<glm::vec4(glm::vec2)>& color_at,
                                   Sampler sampler = {});

}  // namespace scanlight
