// A triangle's span and values in plain terms, by asking the stages that the driver itself uses.

#include "inspect/watchers.hpp"
#include "pipeline/line_walk.hpp"
#include "pipeline/span.hpp"
#include "tiled/screen_box.hpp"

SCANLIGHT_BEGIN_TARGET
namespace {

glm::vec2 to_pixels(int x, int y) { return glm::vec2{x, y} / float{subpixels}; }

Crossing describe_crossing(const Edge<int>& edge, int y) {
  const glm::vec2 from = to_pixels(edge.x, edge.y);
  return {from, from + to_pixels(edge.dx, edge.dy),
          from.x + (to_float(y) + 0.5f - from.y) * edge.slope};
}

template <class Edges>
Span<int> span_or_nothing(const Edges& edges, int y) {
  return y >= edges.first_row && y < edges.end_row ? span_at(edges, y) : Span<int>{0, 0};
}

}  // namespace

void list_triangles_near(const View& view, const Draw& draw, glm::ivec2 sample,
                         std::vector<SourceTriangle>& list) {
  // The pixel's colour is the mean of all its samples, so each of them needs its triangles.
  const glm::ivec2 first = sample - sample % view.supersampling;
  const glm::ivec2 last = first + view.supersampling - 1;
  for (int cluster = 0; cluster < std::ssize(draw.mesh->clusters); ++cluster) {
    const Entry entry{draw.shape->cluster_bounds, draw.mesh->all_clusters(), cluster};
    const ScreenBox<float> box = screen_box(view, draw, fetch3<float>(entry, Attribute::x),
                                            fetch3<float>(entry, Attribute::half_x));
    if (box.left <= last.x && first.x < box.right && box.top <= last.y && first.y < box.bottom)
      list_triangles(draw, cluster, list);
  }
}

Span<int> span_of(const Triangle& triangle, int y) {
  const Draw& draw = *triangle.source.draw;
  if (draw.primitive == Primitive::polygons)
    return span_or_nothing(triangle_edges(triangle.corners), y);
  return span_or_nothing(line_edge(draw, triangle.corners), y);
}

SpanStory describe_span(const Scene& scene, const Triangle& triangle, int y) {
  const SourceTriangle& source = triangle.source;
  const Span<int> span = span_of(triangle, y);
  SpanStory story{
      .object = static_cast<std::size_t>(source.identity.draw / draws_per_object(scene)),
      .polygon = source.polygon_id(),
      .triangle = static_cast<std::size_t>(source.identity.triangle),
      .is_line = source.draw->primitive != Primitive::polygons,
      .y = y,
      .left = span.left,
      .right = span.right};
  for (int i = 0; i < 3; ++i)
    story.screen[i] = to_pixels(triangle.corners[i].x, triangle.corners[i].y);
  if (story.is_line) return story;

  const TriangleEdges<int> edges = triangle_edges(triangle.corners);
  story.crossings = {describe_crossing(edges.long_edge, y),
                     describe_crossing(short_edge_at(edges, center_of(y)), y)};
  if (story.crossings[1].x < story.crossings[0].x)
    std::swap(story.crossings[0], story.crossings[1]);
  return story;
}

Interpolated describe_values(const View& view, const Triangle& triangle, int x, int y) {
  const Draw& draw = *triangle.source.draw;
  const TrianglePlanes& planes = triangle.planes;
  const float scanline_depth =
      on_scanline(triangle.tested_depth.plane, to_float(y) - planes.origin_y);
  const float depth =
      depth_along_span(triangle.tested_depth, scanline_depth, to_float(x) - planes.origin_x);
  const Place<float> place =
      place_of<float>(view, draw, planes, {to_float(x), to_float(y), depth, true});

  Interpolated values{depth, {}, {}, {}};
  if (draw.shading == Mode::flat) {
    values.color = to_glm(flat_color(view, draw, triangle.material, planes, place));
  } else if (draw.shading == Mode::gouraud) {
    values.color = to_glm(gouraud_color(view, draw, triangle.material, planes, place));
  } else if (draw.vertex_colors) {
    values.color = to_glm(interpolate3(planes, Varying::color, place));
  }
  if (draw.varyings.has(Varying::normal))
    values.normal = to_glm(interpolate3(planes, Varying::normal, place));
  if (draw.varyings.has(Varying::uv)) {
    const TexturePoint<float> point = texture_point(view, planes, place, 0);
    values.uv = {point.u, point.v};
  }
  return values;
}

std::vector<TexelStory> describe_texels(const View& view, const Triangle& triangle,
                                        const Place<float>& place, MapSet maps) {
  const Draw& draw = *triangle.source.draw;
  const Texels<float> texels = texels_at(view, draw, triangle.planes, place, maps);
  std::vector<TexelStory> stories;
  for (const Map map : maps) {
    const BoundMap& bound = (*draw.maps)[map];
    const TexturePoint<float> point = texture_point(view, triangle.planes, place, bound.uv);
    stories.push_back({std::string{name_of(map)},
                       {wrap(bound.sampler.wrap_u, point.u), wrap(bound.sampler.wrap_v, point.v)},
                       {bound.image->width, bound.image->height},
                       to_float(level_for(bound.sampler.filter, *bound.image, point)) / 256,
                       to_glm(texels.color(map))});
  }
  return stories;
}

SCANLIGHT_END_TARGET
