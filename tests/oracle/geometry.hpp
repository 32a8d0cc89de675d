#pragma once

// Things as triangles in world space, and where a ray meets one.

#include <span>

#include "oracle/camera.hpp"
#include "oracle/texture.hpp"

namespace oracle {

struct Vertex {
  Vec3 position{0}, normal{0};
  Vec4 tangent{0}, color{1};
  Vec2 uv{0}, second_uv{0};
  bool mirrored = false;
};

struct Triangle {
  std::array<Vertex, 3> corners{};  ///< Counter-clockwise from the front.
  Vertex polygon{};                 ///< The position, normal and colour that flat shading lights.
  int polygon_index = 0;
  Vec3 centre{0};  ///< Of a sphere around the triangle.
  double radius = 0;

  template <class T>
  [[nodiscard]] T mix(T Vertex::* attribute, Vec3 weights) const {
    return corners[0].*attribute * weights.x + corners[1].*attribute * weights.y +
           corners[2].*attribute * weights.z;
  }
};

inline bool mirrors(const glm::dmat4& matrix) { return glm::determinant(matrix) < 0; }

inline Vertex placed_vertex(const Thing& thing, std::size_t i, ColorSpace space) {
  const sl::MeshData& mesh = thing.mesh;
  glm::dmat4 matrix{thing.object.transform};
  Vertex vertex{.uv = mesh.uvs[i], .mirrored = mirrors(matrix)};
  if (!mesh.joints.empty()) {
    const auto joint = [&](int k) { return glm::dmat4{thing.object.joints[mesh.joints[i][k]]}; };
    glm::dmat4 sum{0};
    int heaviest = 0;
    for (int k = 0; k < 4; ++k) {
      sum += joint(k) * double{mesh.weights[i][k]};
      if (mesh.weights[i][k] > mesh.weights[i][heaviest]) heaviest = k;
    }
    matrix *= sum;
    vertex.mirrored = vertex.mirrored != mirrors(joint(heaviest));
  }
  const glm::dmat3 linear{matrix};
  vertex.position = matrix * Vec4{mesh.positions[i], 1};
  vertex.normal = glm::normalize(glm::transpose(glm::inverse(linear)) * Vec3{mesh.normals[i]});
  vertex.tangent = {glm::normalize(linear * Vec3{mesh.tangents[i]}),
                    vertex.mirrored ? -mesh.tangents[i].w : mesh.tangents[i].w};
  if (!mesh.colors.empty()) vertex.color = {space.decode(Vec3{mesh.colors[i]}), mesh.colors[i].w};
  if (!mesh.second_uvs.empty()) vertex.second_uv = mesh.second_uvs[i];
  return vertex;
}

using Polygon = std::vector<Vertex>;

inline std::vector<Polygon> placed_polygons(const Thing& thing, ColorSpace space) {
  std::vector<Polygon> polygons;
  std::size_t next = 0;
  for (const std::uint32_t size : thing.mesh.polygon_sizes) {
    Polygon& polygon = polygons.emplace_back();
    while (polygon.size() < size)
      polygon.push_back(placed_vertex(thing, thing.mesh.indices[next++], space));
    if (2 * std::ranges::count(polygon, true, &Vertex::mirrored) > std::ssize(polygon))
      std::ranges::reverse(polygon);
  }
  return polygons;
}

/// The mean of the corners, with Newell's normal. The colour is the mean of display values.
inline Vertex middle_of(const Polygon& polygon, ColorSpace space) {
  Vertex middle{.color = Vec4{0}};
  const auto count = static_cast<double>(polygon.size());
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    middle.position += polygon[i].position / count;
    middle.color += Vec4{space.encode(polygon[i].color), polygon[i].color.w} / count;
    middle.normal += glm::cross(polygon[i].position, polygon[(i + 1) % polygon.size()].position);
  }
  middle.normal = glm::normalize(middle.normal);
  middle.color = {space.decode(middle.color), middle.color.w};
  return middle;
}

inline std::vector<Triangle> fans_of(std::span<const Polygon> polygons, ColorSpace space) {
  std::vector<Triangle> triangles;
  for (int index = 0; const Polygon& polygon : polygons) {
    for (std::size_t i = 2; i < polygon.size(); ++i) {
      Triangle triangle{{polygon[0], polygon[i - 1], polygon[i]}, middle_of(polygon, space), index};
      triangle.centre = triangle.mix(&Vertex::position, Vec3{1.0 / 3});
      for (const Vertex& corner : triangle.corners)
        triangle.radius =
            std::max(triangle.radius, glm::distance(corner.position, triangle.centre));
      triangles.push_back(triangle);
    }
    ++index;
  }
  return triangles;
}

/// Where a ray meets a triangle's plane.
struct Crossing {
  Vec3 weights{0};  ///< Barycentric.
  double t = 0;
  bool from_behind = false;

  [[nodiscard]] bool inside() const { return weights.x >= 0 && weights.y >= 0 && weights.z >= 0; }
};

inline Crossing crossing(const Ray& ray, const Triangle& triangle) {
  const Vec3 a = triangle.corners[0].position - ray.origin;
  const Vec3 b = triangle.corners[1].position - ray.origin;
  const Vec3 c = triangle.corners[2].position - ray.origin;
  // Each corner weighs as much as the volume that the ray spans with the opposite edge.
  const Vec3 volumes =
      ray.direction * glm::dmat3{glm::cross(b, c), glm::cross(c, a), glm::cross(a, b)};
  const double sum = volumes.x + volumes.y + volumes.z;
  return {volumes / sum, glm::dot(a, glm::cross(b, c)) / sum, sum > 0};
}

/// A quick way to rule most triangles out.
inline bool passes_near(const Ray& ray, const Triangle& triangle, double margin = 0) {
  const Vec3 side = glm::cross(triangle.centre - ray.origin, ray.direction);
  const double reach = triangle.radius + margin;
  return glm::dot(side, side) <= reach * reach * glm::dot(ray.direction, ray.direction);
}

}  // namespace oracle
