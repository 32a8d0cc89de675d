#pragma once

// A mesh on its way from MeshData to PreparedMesh, and the steps that take it there.

#include <array>
#include <scanlight/mesh.hpp>
#include <span>
#include <vector>

#include "prepared/prepared_mesh.hpp"

namespace scanlight {

class ThreadPool;

/// Checked and finite. A line is a polygon of two corners and a point a polygon of one.
/// A normal of zero is one that has yet to be made.
struct PolygonMesh : MeshData {
  std::vector<std::uint32_t>
      starts;  ///< Each polygon's first entry in `indices`, then their count.

  [[nodiscard]] std::uint32_t polygon_count() const {
    return static_cast<std::uint32_t>(starts.size() - 1);
  }
  [[nodiscard]] std::span<const std::uint32_t> corners(std::uint32_t polygon) const {
    return {indices.data() + starts[polygon], indices.data() + starts[polygon + 1]};
  }

  /// Calls visit(array) for each attribute that the mesh has.
  template <class Visit>
  void for_each_array(const Visit& visit) {
    for_each_attribute(*this, [&](const auto& /*row*/, auto& values) {
      if (!values.empty()) visit(values);
    });
  }

  /// Adds a copy of a vertex, for a corner that needs its own normal or tangent.
  std::uint32_t split_vertex(std::uint32_t vertex) {
    for_each_array([&](auto& values) { values.push_back(values[vertex]); });
    return static_cast<std::uint32_t>(positions.size() - 1);
  }
};

/// A number for each position, from 0 up, the same for equal positions.
[[nodiscard]] std::vector<unsigned> number_positions(std::span<const glm::vec3> positions);

/// Throws Error if the data contradicts itself. Leaves out polygons that aren't finite.
[[nodiscard]] PolygonMesh check_and_clean(MeshData data);

/// Merges vertices that are the same in every attribute, and drops those that nothing uses.
void weld(PolygonMesh& mesh);

/// Newell's normal, which suits a polygon that is concave or not quite flat. Zero if it has no
/// area.
[[nodiscard]] glm::vec3 polygon_normal(const PolygonMesh& mesh, std::uint32_t polygon);

/// Reverses every polygon if most of them disagree with the mesh's own normals.
void match_winding_to_normals(PolygonMesh& mesh);

/// Makes the normals that are missing.
void make_normals(PolygonMesh& mesh, const MeshOptions& options, ThreadPool& pool);

struct MeshTriangle {
  std::array<std::uint32_t, 3> vertices;
  std::uint32_t polygon : 28;
  std::uint32_t outline : 3;  ///< Bit k: the edge from corner k is the polygon's, not a diagonal.
  std::uint32_t first_of_polygon : 1;
};

[[nodiscard]] std::vector<MeshTriangle> triangulate(const PolygonMesh& mesh);

/// Needs normals and texture coordinates. Splits vertices where the texture is mirrored.
void make_tangents(PolygonMesh& mesh, std::span<MeshTriangle> triangles);

/// Neighbouring triangles, and their vertices.
struct ClusterList {
  struct Entry {
    std::uint32_t triangle;
    std::array<std::uint8_t, 3> corners;  ///< Numbered within the cluster.
  };
  struct Size {
    std::uint32_t vertices, triangles;
  };

  std::vector<Size> sizes;
  std::vector<std::uint32_t> vertices;  ///< Each cluster's in turn.
  std::vector<Entry> triangles;         ///< Each cluster's in turn.
};

/// A list for each region of the mesh.
[[nodiscard]] std::vector<ClusterList> make_clusters(const PolygonMesh& mesh,
                                                     std::span<const MeshTriangle> triangles,
                                                     ThreadPool& pool);

/// Much quicker, but the clusters are only as compact as the order of the triangles makes them.
[[nodiscard]] std::vector<ClusterList> cluster_in_order(const PolygonMesh& mesh,
                                                        std::span<const MeshTriangle> triangles);

[[nodiscard]] PreparedMesh pack_mesh(const PolygonMesh& mesh,
                                     std::span<const MeshTriangle> triangles,
                                     const std::vector<ClusterList>& lists, ThreadPool& pool);

}  // namespace scanlight
