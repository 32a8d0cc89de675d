// The test is Olano and Greer's ("Triangle scan conversion using 2D homogeneous coordinates",
// 1997), which needs no clipping, even for a corner behind the eye.

#include "inspect/line_of_sight.hpp"

#include <algorithm>
#include <cmath>

namespace scanlight {
namespace {

/// x and y are in samples from the chosen one, times w.
struct Corner {
  glm::dvec3 x_y_w;
  double distance;
};

Corner corner_of(const View& view, const Draw& draw, const Entry& vertex, glm::ivec2 sample) {
  const auto read = [&](Attribute attribute) {
    return double{vertex.table.column(vertex.block, attribute)[vertex.index]};
  };
  const glm::dvec3 in_model{read(Attribute::x), read(Attribute::y), read(Attribute::z)};
  glm::dvec3 position =
      glm::dmat4x3{draw.view_from_model} * glm::dvec4{in_model - glm::dvec3{draw.origin}, 1};
  if (draw.billboards)
    position += glm::dvec3{read(Attribute::view_offset_x), read(Attribute::view_offset_y), 0};
  const double w = view.perspective ? -position.z : 1;
  const glm::dvec2 step = view.ray_step;
  const glm::dvec2 ray = glm::dvec2{view.ray_start} + step * glm::dvec2{sample};
  return {{(glm::dvec2{position} - ray * w) / step, w}, -position.z};
}

std::optional<double> meet_triangle(const std::array<Corner, 3>& corners) {
  const glm::dmat3 matrix{corners[0].x_y_w, corners[1].x_y_w, corners[2].x_y_w};
  const double sign = glm::determinant(matrix) < 0 ? -1 : 1;
  constexpr double snapping = 1.0 / 128;
  double weights = 0, distance = 0;
  for (int i = 0; i < 3; ++i) {
    // The opposite edge, as a line on the screen. Its z is its value at the sample.
    const glm::dvec3 edge = sign * glm::cross(matrix[(i + 1) % 3], matrix[(i + 2) % 3]);
    if (!(edge.z >= -snapping * glm::length(glm::dvec2{edge}))) return std::nullopt;
    weights += std::max(edge.z, 0.0);
    distance += std::max(edge.z, 0.0) * corners[i].distance;
  }
  return weights > 0 ? distance / weights : corners[0].distance;
}

std::optional<double> meet_line(const View& view, const Draw& draw, Corner a, Corner b) {
  if (a.distance > b.distance) std::swap(a, b);
  if (!(b.distance >= view.near_plane)) return std::nullopt;
  if (a.distance < view.near_plane) {
    const double share = (view.near_plane - a.distance) / (b.distance - a.distance);
    a = {glm::mix(a.x_y_w, b.x_y_w, share), view.near_plane};
    if (view.perspective) a.x_y_w.z = view.near_plane;
  }
  const glm::dvec2 from = a.x_y_w / a.x_y_w.z, along = glm::dvec2{b.x_y_w / b.x_y_w.z} - from;
  const double share =
      std::clamp(-glm::dot(from, along) / std::max(glm::dot(along, along), 1e-30), 0.0, 1.0);
  if (!(glm::length(from + share * along) <= 0.72 * draw.line_width))
    return std::nullopt;  // a square's corner
  const double weight_a = (1 - share) / a.x_y_w.z, weight_b = share / b.x_y_w.z;
  const double distance = (weight_a * a.distance + weight_b * b.distance) / (weight_a + weight_b);
  return distance - 0.01 * std::abs(distance);  // before its own surface, which steps back for it
}

}  // namespace

std::optional<double> distance_along_sight(const View& view, const Draw& draw,
                                           const std::array<Entry, 3>& vertices,
                                           glm::ivec2 sample) {
  std::array<Corner, 3> corners{};
  for (int i = 0; i < 3; ++i) corners[i] = corner_of(view, draw, vertices[i], sample);
  const std::optional<double> distance = draw.primitive == Primitive::polygons
                                             ? meet_triangle(corners)
                                             : meet_line(view, draw, corners[0], corners[1]);
  if (!distance || std::isnan(*distance)) return std::nullopt;
  return view.perspective ? *distance / (1 + draw.depth_bias)
                          : *distance - std::abs(*distance) * draw.depth_bias;
}

}  // namespace scanlight
