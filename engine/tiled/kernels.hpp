#pragma once

// The border between the tiled driver's bookkeeping, which is built once, and its kernels, which
// are built for each CPU target.

#include <algorithm>
#include <bit>
#include <memory>
#include <scanlight/renderer.hpp>
#include <span>

#include "frame/draw.hpp"

namespace scanlight {

struct PosedShape;

/// A tile's depths and triangles stay in the level 2 cache from its first span to its last pixel.
inline constexpr int max_tile_width = 256;
inline constexpr int max_tile_height = 128;

/// A tile's size is a multiple of this, so that no target's vectors straddle two tiles.
inline constexpr int tile_width_step = 32;
inline constexpr int tile_height_step = 4;

/// Samples from (left, top) up to, but not including, (right, bottom).
struct Rect {
  int left = 0, top = 0, right = 0, bottom = 0;

  [[nodiscard]] bool empty() const { return left >= right || top >= bottom; }
  [[nodiscard]] int width() const { return right - left; }
  [[nodiscard]] int height() const { return bottom - top; }
};

inline Rect overlap(const Rect& a, const Rect& b) {
  return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
          std::min(a.bottom, b.bottom)};
}

/// An integer that grows as a depth comes nearer. Integers sort faster, and can carry more below.
inline std::uint32_t far_to_near_key(float depth) {
  const auto bits = std::bit_cast<std::uint32_t>(depth);
  return depth < 0 ? ~bits : bits | 0x80000000U;
}

/// A cluster that may be in view.
struct VisibleCluster {
  Rect rect;      ///< Holds every sample that it can cover.
  float nearest;  ///< None of its fragments is tested at a nearer depth.
  float middle;   ///< A typical depth, to sort by.
  int draw;
  int cluster;
  int counted_sides;  ///< A bit for each side whose lighting calls a tile has counted. Atomic.
};

inline constexpr int floats_per_surface = sizeof(SurfaceQuads) / sizeof(float);

/// What all of a frame's tiles share.
struct FrameData {
  const View& view;
  std::span<const Draw> draws;
  const float* surfaces;  ///< Each draw's SurfaceQuads in turn.
  Target target;
  PairingBudget& pairing;
};

/// The most that any tile has needed of the memory that grows.
struct Room {
  std::size_t record_floats = 0;
  std::size_t layers_in_a_row = 0;
};

/// One thread's tile memory, and the code that fills it.
class TileRenderer {
 public:
  TileRenderer() = default;
  TileRenderer(const TileRenderer&) = delete;
  TileRenderer& operator=(const TileRenderer&) = delete;
  virtual ~TileRenderer() = default;

  /// Writes every pixel of the tile. Surfaces come first, in any order, though near to far is
  /// quickest; then layers, in any order; then the lines on top, the last object's first.
  virtual FrameStats render(const FrameData& frame, const Rect& tile,
                            std::span<VisibleCluster* const> clusters) = 0;

  [[nodiscard]] virtual Room room() const = 0;
  virtual void reserve(Room room) = 0;
};

struct Kernels {
  /// Writes those of a draw's clusters that may be in view to `out`, and returns how many.
  int (*cull_clusters)(const View& view, const Draw& draw, Range clusters, VisibleCluster* out);
  std::unique_ptr<TileRenderer> (*make_tile_renderer)();
  const Shape* (*pose_shape)(const Object& object, bool flat, PosedShape& posed);
};

// clang-format off
namespace avx512 { Kernels kernels(); }
namespace avx2 { Kernels kernels(); }
namespace sse4 { Kernels kernels(); }
namespace neon { Kernels kernels(); }
namespace wasm { Kernels kernels(); }
namespace plain { Kernels kernels(); }
// clang-format on

}  // namespace scanlight
