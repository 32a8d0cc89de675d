// A triangle's span and values in plain terms, by asking the stages that the driver itself uses.

#include "stepwise/watcher.hpp"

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

Span<int> span_of(const Triangle& triangle, int y) {
  const Draw& draw = *triangle.source.draw;
  if (draw.primitive == Primitive::polygons)
    return span_or_nothing(triangle_edges(triangle.corners), y);
  return span_or_nothing(line_edge(draw, triangle.corners), y);
}

SpanStory describe_span(const Scene& scene, const Triangle& triangle, int y) {
  const Source& source = triangle.source;
  const Span<int> span = span_of(triangle, y);
  SpanStory story{
      .object = static_cast<std::size_t>(source.identity.draw / draws_per_object(scene)),
      .polygon = source.draw->mesh->polygon_ids[source.identity.triangle],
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
  const Place<float> place = place_of<float>(view, draw, planes, {to_float(x), to_float(y), depth});

  Interpolated values{depth, {}, {}, {}};
  if (is_lit_already(draw) || draw.vertex_colors)
    values.color = to_glm(color_at(draw, planes, Channel::red, place));
  if (draw.paint == Paint::phong)
    values.normal = to_glm(interpolate3(planes, Channel::normal_x, place));
  if (draw.textured)
    values.uv = {interpolate(planes.channel(Channel::u), place),
                 interpolate(planes.channel(Channel::v), place)};
  return values;
}

SCANLIGHT_END_TARGET
