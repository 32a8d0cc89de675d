// Tangents for normal mapping: the direction in which u grows, averaged at each vertex.
// Where a texture is mirrored, u grows the opposite way on either side of the seam and the average
// would cancel, so the two sides get a vertex each.

#include "geometry/polygon_mesh.hpp"
#include "support/components.hpp"

namespace scanlight {
namespace {

/// A triangle's edges are sums of dP/du and dP/dv; solve for the two.
glm::vec4 triangle_tangent(const PolygonMesh& mesh, const std::array<std::uint32_t, 3>& vertices) {
  const auto [a, b, c] = vertices;
  const glm::dvec3 ab = glm::dvec3{mesh.positions[b]} - glm::dvec3{mesh.positions[a]};
  const glm::dvec3 ac = glm::dvec3{mesh.positions[c]} - glm::dvec3{mesh.positions[a]};
  const glm::dvec2 ab_uv = mesh.uvs[b] - mesh.uvs[a];
  const glm::dvec2 ac_uv = mesh.uvs[c] - mesh.uvs[a];
  const double determinant = ab_uv.x * ac_uv.y - ac_uv.x * ab_uv.y;
  // v grows down the image, so an unmirrored triangle is clockwise in (u, v).
  return {unit_or_zero((ab * ac_uv.y - ac * ab_uv.y) * determinant), determinant > 0 ? -1 : 1};
}

}  // namespace

void make_tangents(PolygonMesh& mesh, std::span<MeshTriangle> triangles) {
  mesh.tangents.assign(mesh.positions.size(), glm::vec4{0});
  std::vector<std::uint32_t> mirror_copy(mesh.positions.size());  // 0: none yet

  for (MeshTriangle& triangle : triangles) {
    const glm::vec4 tangent = triangle_tangent(mesh, triangle.vertices);
    if (glm::vec3{tangent} == glm::vec3{0}) continue;
    for (std::uint32_t& vertex : triangle.vertices) {
      if (mesh.tangents[vertex].w == -tangent.w) {
        if (mirror_copy[vertex] == 0) {
          mirror_copy[vertex] = mesh.split_vertex(vertex);
          mesh.tangents.back() = glm::vec4{0};
        }
        vertex = mirror_copy[vertex];
      }
      mesh.tangents[vertex] = {glm::vec3{mesh.tangents[vertex]} + glm::vec3{tangent}, tangent.w};
    }
  }

  for (std::size_t vertex = 0; vertex < mesh.tangents.size(); ++vertex) {
    const glm::vec3 sum{mesh.tangents[vertex]};
    const glm::vec3 normal = mesh.normals[vertex];
    mesh.tangents[vertex] = {unit_or_zero(sum - normal * glm::dot(normal, sum)),
                             mesh.tangents[vertex].w};
  }
}

}  // namespace scanlight
