#pragma once

// A triangle that has been set up: all that its pixels need to know.

#include <vector>

#include "frame/source_triangle.hpp"
#include "frame/surface.hpp"
#include "pipeline/setup.hpp"

SCANLIGHT_BEGIN_TARGET

struct TrianglePlanes {
  static constexpr bool may_be_layer = true;

  const VaryingLayout* layout = nullptr;
  bool affine =
      false;  ///< The planes hold the values themselves: wrong in perspective, but instructive.
  float origin_x = 0, origin_y = 0;    ///< Corner a.
  DepthPlane<float> true_depth{};      ///< Without bias.
  std::vector<Plane<float>> planes{};  ///< For each slot that is interpolated.
  std::vector<Vec3<float>> values{};   ///< The triples of the other slots.

  // Set-up calls these.
  void add_depth(const DepthPlane<float>& depth) { true_depth = depth; }
  void add_plane(const Plane<float>& plane) { planes.push_back(plane); }
  void add_values(const Vec3<float>& triple) { values.push_back(triple); }

  // Shading calls these.
  [[nodiscard]] DepthPlane<float> depth() const { return true_depth; }
  [[nodiscard]] Plane<float> plane(Varying varying, int component, int copy = 0) const {
    return planes[layout->slot(varying, copy) + component];
  }
  [[nodiscard]] Vec3<float> corners(Varying varying, int component, int copy = 0) const {
    return values[layout->slot(varying, copy) + component - planes.size()];
  }
  [[nodiscard]] Vec3<float> constant(Varying varying, int copy = 0) const {
    return values[layout->constant_triple(varying, copy) - planes.size()];
  }
};

/// A triangle or line on the screen: a whole one, or a piece that clipping left.
struct Triangle {
  SourceTriangle source;
  Corners<float> corners;
  bool was_cut = false;
  Side side = Side::front;
  Surface<float> material{};
  DepthPlane<float> tested_depth{};
  TrianglePlanes planes{};
};

SCANLIGHT_END_TARGET
