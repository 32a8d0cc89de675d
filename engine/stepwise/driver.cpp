// The stepwise driver: the whole pipeline, one triangle and one pixel at a time.
// The call stack at a pixel is the algorithm. Lines that mention `watcher` only report on it.

#include "stepwise/driver.hpp"

#include "pipeline/line_walk.hpp"
#include "stepwise/canvas.hpp"
#include "stepwise/stop_debugger.hpp"
#include "stepwise/vertex_cache.hpp"

SCANLIGHT_BEGIN_TARGET

struct StepwiseDriver {
  const View& view;
  ClassroomOptions classroom;
  Canvas canvas;
  Watcher* watcher;
  FrameStats stats{};
  VertexCache vertex_cache{};

  void draw_triangle(const SourceTriangle& source) {
    const Draw& draw = *source.draw;
    std::array<ClipVertex<float>, 3> in_clip_space{};
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3<float> in_view_space = model_to_view<float>(draw, source.vertex(corner));
      in_clip_space[corner] = view_to_clip(view, in_view_space);
    }

    const ClippedPolygon clipped = clip(view, draw.primitive, in_clip_space);
    if (watcher) watcher->transformed(source, in_clip_space, clipped);
    for (int piece = 0; piece < clipped.piece_count(); ++piece) {
      Triangle triangle{source, piece_on_screen(view, clipped, piece), clipped.was_cut};
      if (draw.primitive != Primitive::polygons) {
        set_up(triangle, weights_of_piece(clipped, piece));
        walk_edges(triangle, line_edge(draw, triangle.corners));
        continue;
      }

      const float area = signed_area(triangle.corners);
      if (area == 0) continue;
      if (shows_side(Side::back, draw, area)) triangle.side = Side::back;
      if (is_culled(source, triangle.side)) {
        if (watcher) watcher->culled(triangle);
        continue;
      }
      set_up(triangle, weights_of_piece(clipped, piece));
      walk_edges(triangle, triangle_edges(triangle.corners));
    }
  }

  void set_up(Triangle& triangle, const ClipWeights<float>& weights) {
    const Draw& draw = *triangle.source.draw;
    const DepthSetup<float> setup = set_up_depth(draw, triangle.corners);
    triangle.tested_depth = setup.tested_depth;
    triangle.material = material_of<float>(draw);
    triangle.planes = {&draw.varyings, classroom.affine, setup.gradients.origin_x,
                       setup.gradients.origin_y};
    const ShadedTriangle shaded = vertex_cache.shade(view, triangle, stats);
    set_up_varyings(view, draw, setup, triangle.was_cut ? &weights : nullptr, shaded,
                    triangle.planes);
  }

  template <class Edges>
  void walk_edges(const Triangle& triangle, const Edges& edges) {
    for (int y = max(edges.first_row, canvas.top); y < min(edges.end_row, canvas.bottom); ++y) {
      const Span<int> whole = span_at(edges, y);
      const Span<int> span{max(whole.left, canvas.left), min(whole.right, canvas.right)};
      if (span.left < span.right) fill_span(triangle, y, span);
    }
  }

  void fill_span(const Triangle& triangle, int y, Span<int> span) {
    ++stats.spans;
    if (watcher) watcher->span(triangle, y, span);
    const float down = to_float(y) - triangle.planes.origin_y;
    const float scanline_depth = on_scanline(triangle.tested_depth.plane, down);
    for (int x = span.left; x < span.right; ++x) {
      const float across = to_float(x) - triangle.planes.origin_x;
      const float depth = depth_along_span(triangle.tested_depth, scanline_depth, across);
      const float old_depth = canvas.at(x, y).depth;
      const Drawn drawn = draw_fragment(triangle, x, y, depth);

      ++stats.fragments;
      if (drawn.was_shaded() && triangle.source.draw->shading == Mode::phong)
        stats.count_lighting(1, view.lights.size());
      if (watcher)
        watcher->fragment(triangle, {to_float(x), to_float(y), depth, true}, old_depth, drawn);
    }
  }

  Drawn draw_fragment(const Triangle& triangle, int x, int y, float depth) {
    const Draw& draw = *triangle.source.draw;
    const Identity identity = triangle.source.identity;
    const TrianglePlanes& planes = triangle.planes;
    const Sample& sample = canvas.at(x, y);
    const bool has_depth_test =
        draw.depth_test && classroom.hidden_surfaces == HiddenSurfaces::z_buffer;
    if (has_depth_test && !passes_depth_test(depth, identity, sample.depth, sample.identity))
      return {Outcome::hidden};

    const Place<float> place =
        place_of<float>(view, draw, planes, {to_float(x), to_float(y), depth, true});
    if (draw.pass == Pass::cutout &&
        !passes_alpha_test(view, draw, triangle.material, planes, place))
      return {Outcome::cut_out};
    if (draw.pass != Pass::layer) canvas.write_depth(x, y, depth, identity, place.depth);

    if (watcher && watcher->breaks_at(x, y)) SCANLIGHT_STOP_DEBUGGER();
    const Rgba<float> color = shade_fragment(view, draw, triangle.material, planes, place);
    return {canvas.write_color(draw.pass, x, y, depth, identity, color), color};
  }

  /// The painter's algorithm: far to near, by the middle of each triangle.
  static void sort_far_to_near(std::vector<SourceTriangle>& list) {
    const auto view_z = [](const SourceTriangle& source) {
      float sum = 0;
      for (int corner = 0; corner < 3; ++corner)
        sum += model_to_view<float>(*source.draw, source.vertex(corner)).z;
      return sum;
    };
    std::stable_sort(
        list.begin(), list.end(),
        [&](const SourceTriangle& a, const SourceTriangle& b) { return view_z(a) < view_z(b); });
  }

  void draw_objects(const std::vector<const Draw*>& draws) {
    const bool painter = classroom.hidden_surfaces == HiddenSurfaces::painter;
    const bool sorts_whole_scene = painter || (watcher != nullptr && watcher->sorts_triangles);
    std::vector<SourceTriangle> list;
    for (const Draw* draw : draws) {
      watcher ? watcher->list_wanted(*draw, list) : list_triangles(*draw, list);
      if (sorts_whole_scene && draw != draws.back()) continue;
      if (painter) sort_far_to_near(list);
      if (watcher) watcher->sort(list);
      for (const SourceTriangle& source : list) draw_triangle(source);
      list.clear();
      vertex_cache.clear();
    }
  }
};

FrameStats render_stepwise(const Scene& scene, const View& view, const SceneDraws& draws,
                           Rectangle area, Target target, Watcher* watcher) {
  const ClassroomOptions classroom = view.depth_only ? ClassroomOptions{} : scene.classroom;
  const bool sorts_layers = classroom.hidden_surfaces == HiddenSurfaces::z_buffer;
  StepwiseDriver driver{view, classroom, Canvas{view, area, target, sorts_layers}, watcher};
  driver.draw_objects(draws.surfaces);
  driver.canvas.finish_surfaces();
  driver.draw_objects(draws.on_top);
  driver.canvas.copy_colors_to_target();
  for (const Object& object : scene.objects) driver.stats.triangles += object.mesh.triangle_count();
  return driver.stats;
}

SCANLIGHT_END_TARGET
