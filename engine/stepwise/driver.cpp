// The stepwise driver: the whole pipeline, one triangle and one pixel at a time.
// The call stack at a pixel is the algorithm.

#include <unordered_map>

#include "pipeline/clip.hpp"
#include "pipeline/cull.hpp"
#include "pipeline/fragment_shading.hpp"
#include "pipeline/line_walk.hpp"
#include "stepwise/canvas.hpp"
#include "stepwise/stepwise.hpp"

SCANLIGHT_BEGIN_TARGET
namespace {

/// A triangle of the mesh, or one of its edges.
struct Source {
  Cluster cluster;
  int word;
  Identity identity;
};

/// A triangle or line that is set up and ready to walk.
struct Triangle {
  Identity identity;
  DepthPlane<float> depth;
  TrianglePlanes planes;
};

/// Draws one object.
class ObjectDriver {
 public:
  ObjectDriver(const View& view, const Draw& draw, Canvas& canvas, FrameStats& stats)
      : view{view},
        draw{draw},
        mesh{*draw.mesh},
        surface{surface_of<float>(draw)},
        canvas{canvas},
        stats{stats} {}

  void draw_object() {
    for (int index = 0; index < static_cast<int>(mesh.clusters.size()); ++index) {
      if (draw.cull_back_faces && cluster_faces_away<float>(draw, index)) continue;
      const Cluster& cluster = mesh.clusters[index];
      for (std::uint32_t i = 0; i < cluster.triangles.count; ++i) {
        const Identity identity{draw.index, static_cast<int>(cluster.triangles.first + i)};
        const int word = mesh.triangles[identity.triangle];
        if (draw.primitive == Primitive::polygons) {
          draw_triangle({cluster, word, identity});
          continue;
        }
        for (int corner = 0; corner < 3; ++corner) {
          if (draws_edge(word, draw.edge_shift, corner))
            draw_triangle({cluster, edge_of(word, corner), identity});
        }
      }
    }
  }

 private:
  void draw_triangle(const Source& source) {
    std::array<ClipVertex<float>, 3> in_clip_space{};
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3<float> in_model_space = fetch3<float>(vertex_entry(source, corner), Attribute::x);
      in_clip_space[corner] = model_to_clip(view, draw, in_model_space);
    }

    const ClippedPolygon clipped = clip(view, draw.primitive, in_clip_space);
    for (int piece = 0; piece < clipped.piece_count(); ++piece) {
      Corners<float> corners{};
      for (int corner = 0; corner < 3; ++corner) {
        corners[corner] = clip_to_screen(view, clipped.corner_of_piece(piece, corner).position);
      }

      if (draw.primitive != Primitive::polygons) {
        walk(line_edge(draw, corners),
             set_up(source, clipped, piece, corners, line_gradients(corners), Side::front));
        continue;
      }
      const float area = signed_area(corners);
      const Side side = shows(Side::front, draw, area) ? Side::front : Side::back;
      if (area == 0 || (side == Side::back && draw.cull_back_faces)) continue;
      walk(triangle_edges(corners),
           set_up(source, clipped, piece, corners, triangle_gradients(corners), side));
    }
  }

  template <class Edges>
  void walk(const Edges& edges, const Triangle& triangle) {
    for (int y = max(edges.first_row, 0); y < min(edges.end_row, view.height); ++y) {
      const Span<int> span = span_at(edges, y);
      fill_span(triangle, y, max(span.left, 0), min(span.right, view.width));
    }
  }

  void fill_span(const Triangle& triangle, int y, int left, int right) {
    if (left < right) ++stats.spans;
    const float scanline_depth =
        on_scanline(triangle.depth.plane, to_float(y) - triangle.planes.origin_y);
    for (int x = left; x < right; ++x) {
      const float depth =
          depth_along_span(triangle.depth, scanline_depth, to_float(x) - triangle.planes.origin_x);
      draw_fragment(triangle, x, y, depth);
    }
  }

  void draw_fragment(const Triangle& triangle, int x, int y, float depth) {
    ++stats.fragments;
    Sample& sample = canvas.at(x, y);
    if (!wins(depth, triangle.identity, sample.depth, sample.identity)) return;

    const Fragment<float> fragment{to_float(x), to_float(y), depth};
    if (draw.pass == Pass::cutout && !is_solid(view, draw, surface, triangle.planes, fragment))
      return;
    if (draw.paint == Paint::phong) ++stats.lighting_calls;
    if (draw.pass == Pass::layer) {
      canvas.add_layer(x, y, depth, triangle.identity,
                       shade_fragment(view, draw, surface, triangle.planes, fragment));
    } else {
      sample = {opaque_pixel(view, draw, surface, triangle.planes, fragment), depth,
                triangle.identity};
    }
  }

  Triangle set_up(const Source& source, const ClippedPolygon& clipped, int piece,
                  const Corners<float>& corners, const Gradients<float>& gradients, Side side) {
    Triangle triangle{
        source.identity,
        tested_depth(draw, gradients, corners),
        {gradients.origin_x, gradients.origin_y, true_depth(gradients, corners), {}, {}}};

    const std::array vertices{shaded_vertex(source, 0, side), shaded_vertex(source, 1, side),
                              shaded_vertex(source, 2, side)};
    for (const Channel channel : draw.interpolated) {
      const std::array at_vertices{vertices[0][channel], vertices[1][channel],
                                   vertices[2][channel]};
      std::array at_corners = at_vertices;
      for (int corner = 0; clipped.was_cut && corner < 3; ++corner) {
        at_corners[corner] =
            weighted_sum(splat<float>(clipped.corner_of_piece(piece, corner).weights), at_vertices);
      }
      triangle.planes.channels[channel] = channel_plane(view, gradients, corners, at_corners);
    }
    if (draw.paint == Paint::flat) triangle.planes.constants = shaded_polygon(source, side);
    return triangle;
  }

  [[nodiscard]] Entry vertex_entry(const Source& source, int corner) const {
    return {mesh.vertices, source.cluster.vertices, vertex_at(source.word, corner)};
  }

  /// Several triangles share a vertex, but it is shaded once.
  PerChannel<float> shaded_vertex(const Source& source, int corner, Side side) {
    const Entry vertex = vertex_entry(source, corner);
    const auto [known, is_new] = vertices[side == Side::back ? 1 : 0].try_emplace(
        mesh.vertex_ids[vertex.block.first + vertex.index]);
    if (is_new) {
      shade_vertex(view, draw, surface, vertex, side, known->second);
      if (draw.paint == Paint::gouraud) ++stats.lighting_calls;
    }
    return known->second;
  }

  const PerChannel<float>& shaded_polygon(const Source& source, Side side) {
    const Entry polygon{mesh.polygons, source.cluster.triangles, number_of(source.word)};
    const auto [known, is_new] = polygons[side == Side::back ? 1 : 0].try_emplace(
        mesh.polygon_ids[source.identity.triangle]);
    if (is_new) {
      light_entry(view, draw, surface, polygon, side, known->second);
      ++stats.lighting_calls;
    }
    return known->second;
  }

  const View& view;
  const Draw& draw;
  const PreparedMesh& mesh;
  Surface<float> surface;
  Canvas& canvas;
  FrameStats& stats;
  std::array<std::unordered_map<std::uint32_t, PerChannel<float>>, 2> vertices,
      polygons;  // for each side
};

}  // namespace

FrameStats render_stepwise(const Scene& scene, const View& view, FrameView frame) {
  const std::size_t per_object = draws_per_object(scene);
  std::vector<Draw> draws(scene.objects.size() * per_object);
  FrameStats stats;
  for (std::size_t object = 0; object < scene.objects.size(); ++object) {
    make_draws(scene, view, object, std::span{draws}.subspan(object * per_object, per_object));
    stats.triangles += scene.objects[object].mesh.triangle_count();
  }

  // Layers come last, because they are tested against the finished opaque depth.
  Canvas canvas{view};
  for (const bool layers : {false, true}) {
    for (const Draw& draw : draws) {
      if (draw.mesh != nullptr && (draw.pass == Pass::layer) == layers)
        ObjectDriver{view, draw, canvas, stats}.draw_object();
    }
  }
  canvas.composite_layers();
  canvas.copy_to(frame);
  return stats;
}

SCANLIGHT_END_TARGET
