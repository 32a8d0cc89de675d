#pragma once

// What the stepwise driver tells whoever is watching: a pixel's story, a replay, a false-colour
// view.

#include <scanlight/explain.hpp>

#include "frame/place.hpp"
#include "pipeline/clip.hpp"
#include "pipeline/edge_walk.hpp"
#include "stepwise/triangle.hpp"

SCANLIGHT_BEGIN_TARGET

/// What became of a fragment when it was drawn. A later one may still cover it.
struct Drawn {
  Outcome outcome;
  Rgba<float> color{};  ///< If it is visible or blended.

  [[nodiscard]] bool was_shaded() const {
    return outcome == Outcome::visible || outcome == Outcome::blended;
  }
};

class Watcher {
 public:
  Watcher() = default;
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  virtual ~Watcher() = default;

  /// A watcher of one pixel can save the driver the trouble of triangles that are far from it.
  virtual void list_wanted(const Draw& draw, std::vector<SourceTriangle>& list) {
    list_triangles(draw, list);
  }

  virtual void transformed(const SourceTriangle& /*source*/,
                           const std::array<ClipVertex<float>, 3>& /*corners*/,
                           const ClippedPolygon& /*clipped*/) {}
  virtual void culled(const Triangle& /*triangle*/) {}
  virtual void span(const Triangle& /*triangle*/, int /*y*/, Span<int> /*span*/) {}
  virtual void fragment(const Triangle& /*triangle*/, const Fragment<float>& /*fragment*/,
                        float /*old_depth*/, const Drawn& /*drawn*/) {}

  /// Whether to stop the debugger before this fragment is shaded.
  [[nodiscard]] virtual bool breaks_at(int /*x*/, int /*y*/) { return false; }

  /// With `sorts_triangles`, it is given those of all the draws at once, to put in its own order.
  virtual void sort(std::vector<SourceTriangle>& /*list*/) {}
  bool sorts_triangles = false;
};

SCANLIGHT_END_TARGET
