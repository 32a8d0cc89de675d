#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <scanlight/texture.hpp>

#include "prepared/large_array.hpp"

namespace scanlight {

enum class Transparency {
  none,   ///< Every texel is opaque.
  holes,  ///< Texels are opaque or clear, but for a thin rim between the two.
  partial,
};

/// An image and its mip levels, each half the size of the one before, in one array.
/// Each level has an extra column and row that repeat its first, so the four texels of a bilinear
/// sample are always neighbours in memory.
struct PreparedTexture {
  static constexpr int max_levels = 16;

  PreparedTexture(int width, int height, std::span<const Pixel> image, bool with_mipmaps = true);

  /// The normal map that this image stands for when it is read as heights. Made on first use.
  [[nodiscard]] const PreparedTexture& normals_from_heights() const;

  [[nodiscard]] Pixel texel(int x, int y) const {
    return static_cast<Pixel>(texels.data()[y * (width + 1) + x]);
  }

  int width;
  int height;
  int last_level = 0;
  std::array<int, max_levels> level_start{};
  LargeArray texels;
  Transparency alpha;  ///< What the alpha channel holds.
  Transparency green;  ///< What the green channel would hold, read as alpha.

 private:
  mutable std::once_flag normals_made_;
  mutable std::unique_ptr<PreparedTexture> normals_;
};

}  // namespace scanlight
