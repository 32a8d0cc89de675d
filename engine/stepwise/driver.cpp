// The stepwise driver: the whole pipeline, one triangle and one pixel at a time.
// The call stack at a pixel is the algorithm. Lines that mention `watcher` only report on it.

#include "pipeline/cull.hpp"
#include "stepwise/canvas.hpp"
#include "stepwise/debugger.hpp"
#include "stepwise/sources.hpp"
#include "stepwise/triangle_setup.hpp"

SCANLIGHT_BEGIN_TARGET

struct StepwiseDriver {
  const View& view;
  ClassroomOptions classroom;
  Canvas canvas;
  Watcher* watcher;
  FrameStats stats{};
  TriangleSetup setup{view, stats, watcher};

  void draw_triangle(const Source& source) {
    const Draw& draw = *source.draw;
    std::array<ClipVertex<float>, 3> in_clip_space{};
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3<float> in_view_space = model_to_view<float>(draw, source.vertex(corner));
      in_clip_space[corner] = view_to_clip(view, in_view_space);
    }

    const ClippedPolygon clipped = clip(view, draw.primitive, in_clip_space);
    if (watcher) watcher->transformed(source, in_clip_space, clipped);
    for (int piece = 0; piece < clipped.piece_count(); ++piece) {
      Triangle triangle{
          source, piece_on_screen(view, clipped, piece), Side::front, clipped.was_cut, {}, {}};
      if (draw.primitive != Primitive::polygons) {
        walk_edges(line_edge(draw, triangle.corners), triangle, clipped, piece);
        continue;
      }

      const float area = signed_area(triangle.corners);
      if (area == 0) continue;
      if (shows(Side::back, draw, area)) triangle.side = Side::back;
      if (draw.cull_back_faces &&
          (triangle.side == Side::back || cluster_faces_away<float>(draw, source.cluster))) {
        if (watcher) watcher->culled(triangle);
        continue;
      }
      walk_edges(triangle_edges(triangle.corners), triangle, clipped, piece);
    }
  }

  template <class Edges>
  void walk_edges(const Edges& edges, Triangle& triangle, const ClippedPolygon& clipped,
                  int piece) {
    bool is_set_up = false;  // a triangle that covers no pixel needs no planes
    for (int y = max(edges.first_row, canvas.top); y < min(edges.end_row, canvas.bottom); ++y) {
      const Span<int> whole = span_at(edges, y);
      const Span<int> span{max(whole.left, canvas.left), min(whole.right, canvas.right)};
      if (span.left >= span.right) continue;
      if (!is_set_up) setup.set_up(triangle, clipped, piece, classroom.affine);
      is_set_up = true;
      fill_span(triangle, y, span);
    }
  }

  void fill_span(const Triangle& triangle, int y, Span<int> span) {
    ++stats.spans;
    if (watcher) watcher->span(triangle, y, span);
    const float scanline_depth =
        on_scanline(triangle.tested_depth.plane, to_float(y) - triangle.planes.origin_y);
    for (int x = span.left; x < span.right; ++x) {
      const float depth = depth_along_span(triangle.tested_depth, scanline_depth,
                                           to_float(x) - triangle.planes.origin_x);
      draw_fragment(triangle, x, y, depth);
    }
  }

  void draw_fragment(const Triangle& triangle, int x, int y, float depth) {
    const Draw& draw = *triangle.source.draw;
    const Identity identity = triangle.source.identity;
    const Fragment<float> fragment{to_float(x), to_float(y), depth};
    const bool uses_z_buffer = classroom.hidden_surfaces == HiddenSurfaces::z_buffer;
    Sample& sample = canvas.at(x, y);
    ++stats.fragments;
    if (watcher) watcher->fragment(triangle, fragment, sample.depth);
    if (uses_z_buffer && !wins(depth, identity, sample.depth, sample.identity)) return;

    const Surface<float> surface = surface_of<float>(draw);
    if (draw.pass == Pass::cutout && !is_solid(view, draw, surface, triangle.planes, fragment)) {
      if (watcher) watcher->cut_out();
      return;
    }

    if (watcher && watcher->breaks_at(triangle, x, y)) SCANLIGHT_STOP_DEBUGGER();
    const Rgba<float> color = shade_fragment(view, draw, surface, triangle.planes, fragment, true);
    if (draw.pass != Pass::layer) {
      sample.color = opaque_pixel(view, draw, fragment.x, fragment.y, color);
      sample.depth = depth;
      sample.identity = identity;
      if (!draw.on_top) sample.surface_depth = depth;
    } else if (uses_z_buffer) {
      canvas.add_layer(x, y, depth, identity, color);
    } else {
      sample.color = write_pixel(view, over(color, read_pixel(view, sample.color)));
    }
    if (draw.paint == Paint::phong) ++stats.lighting_calls;
    if (watcher) watcher->shaded(triangle, x, y, color);
  }
};

FrameStats render_stepwise(const Scene& scene, const View& view, Rectangle area, Target target,
                           Watcher* watcher) {
  StepwiseDriver driver{view, view.depth_only ? ClassroomOptions{} : scene.classroom,
                        Canvas{view, area, target}, watcher};
  AllDraws all{scene, view};
  std::vector<Draw>& draws = all.draws;
  // Surfaces come first, and layers last, because they are tested against the finished opaque
  // depth.
  std::stable_partition(draws.begin(), draws.end(), [](const Draw& draw) { return !draw.on_top; });
  std::stable_partition(draws.begin(), draws.end(),
                        [](const Draw& draw) { return draw.pass != Pass::layer; });

  const bool painter = driver.classroom.hidden_surfaces == HiddenSurfaces::painter;
  std::vector<Source> sources;
  for (const Draw& draw : draws) {
    add_sources(draw, watcher, sources);
    if (painter && &draw != &draws.back()) continue;  // it sorts the whole scene at once
    if (painter) sort_far_to_near(sources);
    for (const Source& source : sources) driver.draw_triangle(source);
    sources.clear();
    driver.setup.forget();
  }

  driver.canvas.composite_layers();
  driver.canvas.copy_to_target();
  for (const Object& object : scene.objects) driver.stats.triangles += object.mesh.triangle_count();
  return driver.stats;
}

SCANLIGHT_END_TARGET
