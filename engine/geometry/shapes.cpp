#include <cmath>
#include <glm/gtc/constants.hpp>
#include <scanlight/shapes.hpp>
#include <utility>

#include "support/validation.hpp"

namespace scanlight {
namespace {

constexpr int max_steps = 16384;

struct Vertex {
  glm::vec3 position, normal;
};

/// The cosine and sine of a fraction of a turn. Exact at the quarters, so that seams and poles
/// close.
glm::dvec2 on_circle(double turns) {
  const double angle = glm::two_pi<double>() * (turns - std::floor(turns));
  const glm::dvec2 point{std::cos(angle), std::sin(angle)};
  return glm::mix(point, glm::dvec2{0}, glm::lessThan(glm::abs(point), glm::dvec2{1e-12}));
}

/// Around the Y axis, starting at the back, so that a texture's seam is out of sight.
glm::dvec3 around_y(double turns) {
  const glm::dvec2 point = on_circle(turns);
  return {-point.y, 0, -point.x};
}

/// Adds a grid of quads. Seen from outside, u runs to the right and v downwards, as in an image.
/// A quad with two corners in one place, as at a pole, becomes a triangle.
template <class Surface>
void add_grid(MeshData& data, int columns, int rows, const Surface& surface) {
  const auto first = static_cast<std::uint32_t>(data.positions.size());
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const glm::dvec2 uv = glm::dvec2{column, row} / glm::dvec2{columns, rows};
      const Vertex vertex = surface(uv.x, uv.y);
      data.positions.push_back(vertex.position);
      data.normals.push_back(vertex.normal);
      data.uvs.emplace_back(uv);
    }
  }
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const std::uint32_t top_left = first + row * (columns + 1) + column;
      const std::uint32_t bottom_left = top_left + columns + 1;
      const std::size_t start = data.indices.size();
      data.indices.insert(data.indices.end(), {top_left, bottom_left});
      if (data.positions[bottom_left + 1] != data.positions[bottom_left])
        data.indices.push_back(bottom_left + 1);
      if (data.positions[top_left + 1] != data.positions[top_left] ||
          data.indices.size() - start < 3)
        data.indices.push_back(top_left + 1);
      data.polygon_sizes.push_back(static_cast<std::uint32_t>(data.indices.size() - start));
    }
  }
}

/// Adds a disc of radius 1 at Y = 1 or Y = -1, facing away from the origin, as one polygon.
void add_cap(MeshData& data, int segments, int y) {
  for (int i = 0; i < segments; ++i) {
    const glm::vec3 rim = around_y(static_cast<double>(y > 0 ? i : segments - i) / segments);
    data.indices.push_back(static_cast<std::uint32_t>(data.positions.size()));
    data.positions.emplace_back(rim.x, y, rim.z);
    data.normals.emplace_back(0, y, 0);
    data.uvs.push_back(glm::vec2{rim.x, rim.z * static_cast<float>(y)} * 0.5f + 0.5f);
  }
  data.polygon_sizes.push_back(segments);
}

/// Adds a rectangle. `right` and `down` span it, and it faces whoever sees them that way.
void add_rectangle(MeshData& data, glm::dvec3 center, glm::dvec3 right, glm::dvec3 down,
                   glm::dvec3 size, int divisions) {
  add_grid(data, divisions, divisions, [&](double u, double v) {
    return Vertex{(center + (u - 0.5) * right + (v - 0.5) * down) * size, glm::cross(down, right)};
  });
}

/// Where a tube's centre line is, and two unit directions across it.
struct CrossSection {
  glm::dvec3 center, outward, upward;
};

template <class Path>
Mesh make_tube(const char* name, float radius, int segments, int sides, const Path& path) {
  require_range("tube_radius", radius, 0, 1e30);
  require_range("segments", segments, 3, max_steps);
  require_range("sides", sides, 3, 4096);
  MeshData data{.name = name};
  add_grid(data, segments, sides, [&](double u, double v) {
    const CrossSection section = path(u);
    const glm::dvec2 around = on_circle(v);
    const glm::dvec3 normal = section.upward * around.y - section.outward * around.x;
    return Vertex{section.center + normal * double{radius}, normal};
  });
  return Mesh{std::move(data)};
}

}  // namespace

Mesh make_sphere(int segments, int rings) {
  require_range("segments", segments, 3, max_steps);
  require_range("rings", rings, 2, 4096);
  MeshData data{.name = "sphere"};
  add_grid(data, segments, rings, [](double u, double v) {
    const glm::dvec2 latitude = on_circle(v / 2);
    const glm::dvec3 point = around_y(u) * latitude.y + glm::dvec3{0, latitude.x, 0};
    return Vertex{point, point};
  });
  return Mesh{std::move(data)};
}

Mesh make_box(glm::vec3 size) {
  for (int axis = 0; axis < 3; ++axis) require_range("the box's size", size[axis], 0, 1e30);
  MeshData data{.name = "box"};
  const glm::dvec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
  for (const auto& [right, down] :
       {std::pair{x, -y}, {-z, -y}, {-x, -y}, {z, -y}, {x, z}, {x, -z}}) {
    add_rectangle(data, glm::cross(down, right) / 2.0, right, down, size, 1);
  }
  return Mesh{std::move(data)};
}

Mesh make_plane(glm::vec2 size, int divisions) {
  for (int axis = 0; axis < 2; ++axis) require_range("the plane's size", size[axis], 0, 1e30);
  require_range("divisions", divisions, 1, 4096);
  MeshData data{.name = "plane"};
  add_rectangle(data, {0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {size.x, 0, size.y}, divisions);
  return Mesh{std::move(data)};
}

Mesh make_cylinder(int segments) {
  require_range("segments", segments, 3, max_steps);
  MeshData data{.name = "cylinder"};
  add_grid(data, segments, 1, [](double u, double v) {
    return Vertex{around_y(u) + glm::dvec3{0, 1 - 2 * v, 0}, around_y(u)};
  });
  add_cap(data, segments, 1);
  add_cap(data, segments, -1);
  return Mesh{std::move(data)};
}

Mesh make_cone(int segments) {
  require_range("segments", segments, 3, max_steps);
  MeshData data{.name = "cone"};
  // The tip has no one normal. Several rings keep the kinks that this causes close to it.
  add_grid(data, segments, std::min(segments / 4 + 1, 16), [](double u, double v) {
    return Vertex{around_y(u) * v + glm::dvec3{0, 1 - 2 * v, 0},
                  around_y(u) + glm::dvec3{0, 0.5, 0}};
  });
  add_cap(data, segments, -1);
  return Mesh{std::move(data)};
}

Mesh make_torus(float tube_radius, int segments, int sides) {
  return make_tube("torus", tube_radius, segments, sides,
                   [](double u) { return CrossSection{around_y(u), around_y(u), {0, 1, 0}}; });
}

Mesh make_knot(float tube_radius, int segments, int sides) {
  // The centre line winds twice around a torus and three times through its hole. That torus's own
  // normal is always square to the line, so it gives a frame that doesn't twist at the seam.
  return make_tube("knot", tube_radius, segments, sides, [](double u) {
    const glm::dvec3 radial{on_circle(2 * u + 0.25), 0}, z{0, 0, 1};
    const glm::dvec2 through = on_circle(3 * u);
    const glm::dvec3 outward = radial * through.x + z * through.y;
    const glm::dvec3 velocity =
        2 * (2 + through.x) * glm::cross(z, radial) + 3.0 * (z * through.x - radial * through.y);
    return CrossSection{(2.0 * radial + outward) / 3.0, outward,
                        glm::normalize(glm::cross(outward, velocity))};
  });
}

}  // namespace scanlight
