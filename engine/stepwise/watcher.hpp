#pragma once

// What the stepwise driver tells whoever is watching: a pixel's story, a replay, a false-colour
// view.

#include <scanlight/explain.hpp>
#include <scanlight/overlay.hpp>
#include <scanlight/renderer.hpp>

#include "pipeline/clip.hpp"
#include "pipeline/fragment_shading.hpp"
#include "pipeline/line_walk.hpp"

SCANLIGHT_BEGIN_TARGET

/// A triangle of a mesh, or one of its edges.
struct Source {
  const Draw* draw;
  int cluster;
  int word;
  Identity identity;

  [[nodiscard]] Entry vertex(int corner) const {
    return {draw->shape->vertices, draw->mesh->clusters[cluster].vertices, vertex_at(word, corner)};
  }
  [[nodiscard]] Entry polygon() const {
    return {draw->shape->polygons, draw->mesh->clusters[cluster].triangles, number_of(word)};
  }
};

/// A triangle or line on the screen: a whole one, or a piece that clipping left.
struct Triangle {
  Source source;
  Corners<float> corners;
  Side side;
  bool was_cut;
  DepthPlane<float> tested_depth;
  TrianglePlanes planes;
};

class Watcher : public Probe {
 public:
  /// A watcher that needn't see every triangle can save the driver the trouble.
  [[nodiscard]] virtual bool wants_cluster(const Draw& /*draw*/, int /*cluster*/) { return true; }

  virtual void transformed(const Source& /*source*/,
                           const std::array<ClipVertex<float>, 3>& /*corners*/,
                           const ClippedPolygon& /*clipped*/) {}
  virtual void culled(const Triangle& /*triangle*/) {}

  /// Set-up is about to shade corner 0, 1 or 2, or with -1 the polygon.
  virtual void shading(int /*corner*/) {}

  virtual void span(const Triangle& /*triangle*/, int /*y*/, Span<int> /*span*/) {}
  virtual void fragment(const Triangle& /*triangle*/, const Fragment<float>& /*fragment*/,
                        float /*old_depth*/) {}
  virtual void cut_out() {}

  /// Whether to stop the debugger before this fragment is shaded.
  [[nodiscard]] virtual bool breaks_at(const Triangle& /*triangle*/, int /*x*/, int /*y*/) {
    return false;
  }

  virtual void shaded(const Triangle& /*triangle*/, int /*x*/, int /*y*/,
                      const Rgba<float>& /*color*/) {}

  /// Vertices are shaded again for each triangle, so that it sees all that goes into one.
  bool wants_every_vertex = false;
};

/// Draws the part of the view that is in `area`, counted in pixels, into a frame of the area's
/// size.
FrameStats render_stepwise(const Scene& scene, const View& view, Rectangle area, Target target,
                           Watcher* watcher);

/// The span of a triangle or line on a row; empty if it doesn't reach the row.
Span<int> span_of(const Triangle& triangle, int y);

SpanStory describe_span(const Scene& scene, const Triangle& triangle, int y);
Interpolated describe_values(const View& view, const Triangle& triangle, int x, int y);

/// The finished picture in false colours.
FrameStats render_inspection(const Scene& scene, Target target);

SCANLIGHT_END_TARGET
