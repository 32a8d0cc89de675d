#pragma once

// An image, and the other versions of it that materials have asked for. Each is made once, on first
// use, and any number of threads may ask at the same time.

#include <array>
#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <scanlight/texture.hpp>

#include "prepared/mip_chain.hpp"

namespace scanlight {

enum class Transparency {
  none,   ///< Every texel is opaque.
  holes,  ///< Texels are opaque or clear, but for a thin rim between the two.
  partial,
};

/// What a material takes an image for.
enum class Meaning : std::uint8_t {
  as_stored,
  /// Its texels are premultiplied, so that filtering weighs each by its alpha and the colour of a
  /// clear texel never shows.
  color_and_alpha,
  mask,     ///< Its alpha, or if it has none its green, becomes alpha.
  heights,  ///< It becomes the normal map of a surface with those heights.
};

struct Reading {
  Meaning meaning = Meaning::as_stored;
  bool mipmaps = false;
  float alpha_cutoff = 0;  ///< Above 0, the mip levels keep the coverage of an alpha test at this.

  bool operator==(const Reading&) const = default;
};

struct PreparedTexture {
  PreparedTexture(int width, int height, std::span<const Pixel> texels, bool with_mipmaps = true);
  PreparedTexture(const PreparedTexture&) = delete;
  PreparedTexture& operator=(const PreparedTexture&) = delete;
  ~PreparedTexture();

  [[nodiscard]] const MipChain& read_as(const Reading& reading) const;

  /// What it holds when it is read as a mask.
  [[nodiscard]] Transparency as_mask() const { return alpha != Transparency::none ? alpha : green; }

  /// The cell must lie within the image.
  [[nodiscard]] std::shared_ptr<const PreparedTexture> cropped(int x, int y, int width,
                                                               int height) const;

  MipChain image;
  Transparency alpha;  ///< What the alpha channel holds.
  Transparency green;  ///< What the green channel would hold, read as alpha.
  bool has_alpha;      ///< Some texel's alpha is below 255, if only by one.

 private:
  struct Version;

  [[nodiscard]] const MipChain* find(const Reading& reading) const;

  bool has_mipmaps_;
  mutable std::mutex mutex_;  // guards all that follows; `newest_` may be read without it
  mutable std::unique_ptr<Version> versions_;
  mutable std::atomic<const Version*> newest_ = nullptr;
  mutable std::map<std::array<int, 4>, std::shared_ptr<const PreparedTexture>> crops_;
  mutable std::size_t cropped_texels_ = 0;
};

/// Whether a filter reads more than the full image.
constexpr bool uses_mipmaps(Filter filter) {
  return filter == Filter::trilinear || filter == Filter::nearest_mip;
}

}  // namespace scanlight
