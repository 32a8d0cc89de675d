// Groups triangles into clusters that are compact and face one way, with meshoptimizer.
// A large mesh is first split into regions, which fit in the cache and can go to separate threads.

#include <meshoptimizer.h>

#include <algorithm>
#include <utility>

#include "geometry/polygon_mesh.hpp"
#include "prepared/prepared_mesh.hpp"
#include "support/components.hpp"
#include "support/thread_pool.hpp"

namespace scanlight {
namespace {

constexpr std::size_t region_size = 8192;

struct Located {
  glm::vec3 center;
  std::uint32_t triangle;
};

/// Halves the triangles across their longest extent. Returns the size of the first half.
std::size_t halve(std::span<Located> triangles) {
  Bounds bounds;
  for (const Located& located : triangles) bounds.include(located.center);
  const int axis = longest_axis(bounds.half_size());
  const auto middle = triangles.begin() + std::ssize(triangles) / 2;
  std::nth_element(
      triangles.begin(), middle, triangles.end(),
      [axis](const Located& a, const Located& b) { return a.center[axis] < b.center[axis]; });
  return triangles.size() / 2;
}

/// A region as a mesh of its own.
struct Region {
  std::vector<unsigned> indices;
  std::vector<glm::vec3> positions;
  std::vector<std::uint32_t> mesh_vertices;

  Region(const PolygonMesh& mesh, std::span<const MeshTriangle> triangles,
         std::span<const Located> members) {
    std::vector<std::uint32_t> corners;
    for (const Located& member : members) {
      for (const std::uint32_t vertex : triangles[member.triangle].vertices)
        corners.push_back(vertex);
    }
    indices.resize(corners.size());
    mesh_vertices.resize(meshopt_generateVertexRemap(indices.data(), nullptr, corners.size(),
                                                     corners.data(), corners.size(),
                                                     sizeof corners[0]));
    for (std::size_t i = 0; i < corners.size(); ++i) mesh_vertices[indices[i]] = corners[i];

    // In a unit box, so that no size of model overflows the library's areas and distances.
    Bounds bounds;
    for (const std::uint32_t vertex : mesh_vertices) bounds.include(mesh.positions[vertex]);
    const double scale = 1 / std::max(glm::length(glm::dvec3{bounds.half_size()}), 1e-40);
    for (const std::uint32_t vertex : mesh_vertices)
      positions.emplace_back(glm::dvec3{mesh.positions[vertex] - bounds.center()} * scale);
  }
};

/// meshoptimizer reorders triangles without saying which is which. This finds them by their
/// corners.
class TriangleFinder {
 public:
  explicit TriangleFinder(const Region& region)
      : indices_{region.indices},
        first_(region.positions.size(), none),
        next_(indices_.size() / 3) {
    for (auto triangle = static_cast<std::uint32_t>(next_.size()); triangle-- > 0;) {
      next_[triangle] = std::exchange(first_[indices_[std::size_t{triangle} * 3]], triangle);
    }
  }

  /// Each triangle is found once, so that duplicates stay apart.
  std::uint32_t take(unsigned a, unsigned b, unsigned c) {
    std::uint32_t* link = &first_[a];
    while (indices_[std::size_t{*link} * 3 + 1] != b || indices_[std::size_t{*link} * 3 + 2] != c)
      link = &next_[*link];
    return std::exchange(*link, next_[*link]);
  }

 private:
  static constexpr std::uint32_t none = ~0U;
  const std::vector<unsigned>& indices_;
  std::vector<std::uint32_t> first_, next_;  // a list of triangles for each first corner
};

/// What meshoptimizer's builders write to.
struct Meshlets {
  std::vector<meshopt_Meshlet> meshlets;
  std::vector<unsigned> vertices;
  std::vector<unsigned char> corners;

  explicit Meshlets(std::size_t index_count)
      : meshlets(
            meshopt_buildMeshletsBound(index_count, max_cluster_vertices, max_cluster_triangles)),
        vertices(meshlets.size() * max_cluster_vertices),
        corners(meshlets.size() * max_cluster_triangles * 3) {}

  /// `identify(a, b, c)` says which of the mesh's triangles has these vertices.
  template <class Identify>
  [[nodiscard]] ClusterList to_list(const Identify& identify) const {
    ClusterList list;
    for (const meshopt_Meshlet& meshlet : meshlets) {
      list.sizes.push_back({meshlet.vertex_count, meshlet.triangle_count});
      const std::span own =
          std::span{vertices}.subspan(meshlet.vertex_offset, meshlet.vertex_count);
      list.vertices.insert(list.vertices.end(), own.begin(), own.end());
      for (std::size_t i = 0; i < meshlet.triangle_count; ++i) {
        const unsigned char* corner = &corners[meshlet.triangle_offset + 3 * i];
        list.triangles.push_back({identify(own[corner[0]], own[corner[1]], own[corner[2]]),
                                  {corner[0], corner[1], corner[2]}});
      }
    }
    return list;
  }
};

ClusterList cluster_region(const PolygonMesh& mesh, std::span<const MeshTriangle> triangles,
                           std::span<const Located> members) {
  const Region region{mesh, triangles, members};
  Meshlets out{region.indices.size()};
  constexpr float cone_weight = 0.25f;
  out.meshlets.resize(meshopt_buildMeshlets(
      out.meshlets.data(), out.vertices.data(), out.corners.data(), region.indices.data(),
      region.indices.size(), &region.positions[0].x, region.positions.size(), sizeof(glm::vec3),
      max_cluster_vertices, max_cluster_triangles, cone_weight));
  TriangleFinder finder{region};
  ClusterList list = out.to_list(
      [&](unsigned a, unsigned b, unsigned c) { return members[finder.take(a, b, c)].triangle; });
  for (std::uint32_t& vertex : list.vertices) vertex = region.mesh_vertices[vertex];
  return list;
}

}  // namespace

std::vector<ClusterList> cluster_in_order(const PolygonMesh& mesh,
                                          std::span<const MeshTriangle> triangles) {
  std::vector<unsigned> indices;
  indices.reserve(3 * triangles.size());
  for (const MeshTriangle& triangle : triangles)
    indices.insert(indices.end(), triangle.vertices.begin(), triangle.vertices.end());
  Meshlets out{indices.size()};
  out.meshlets.resize(meshopt_buildMeshletsScan(
      out.meshlets.data(), out.vertices.data(), out.corners.data(), indices.data(), indices.size(),
      mesh.positions.size(), max_cluster_vertices, max_cluster_triangles));
  std::uint32_t next = 0;
  return {out.to_list([&](unsigned, unsigned, unsigned) { return next++; })};
}

std::vector<ClusterList> make_clusters(const PolygonMesh& mesh,
                                       std::span<const MeshTriangle> triangles, ThreadPool& pool) {
  std::vector<Located> located(triangles.size());
  pool.for_each_small(triangles.size(), [&](std::uint32_t i) {
    const auto [a, b, c] = triangles[i].vertices;
    located[i] = {mesh.positions[a] / 3.0f + mesh.positions[b] / 3.0f + mesh.positions[c] / 3.0f,
                  i};
  });

  std::vector<std::span<Located>> regions{located};
  while (regions.back().size() > region_size) {
    std::vector<std::span<Located>> halves(2 * regions.size());
    pool.for_each(static_cast<int>(regions.size()), [&](std::size_t i, int) {
      const std::size_t half = halve(regions[i]);
      halves[2 * i] = regions[i].first(half);
      halves[2 * i + 1] = regions[i].subspan(half);
    });
    regions = std::move(halves);
  }

  std::vector<ClusterList> lists(regions.size());
  pool.for_each(static_cast<int>(regions.size()),
                [&](int i, int) { lists[i] = cluster_region(mesh, triangles, regions[i]); });
  return lists;
}

}  // namespace scanlight
