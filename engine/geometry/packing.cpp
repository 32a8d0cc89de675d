// Lays a clustered mesh out as prepared_mesh.hpp describes.

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/polygon_mesh.hpp"
#include "prepared/fetch.hpp"
#include "prepared/prepared_mesh.hpp"
#include "support/components.hpp"
#include "support/thread_pool.hpp"

namespace scanlight {
namespace {

/// Hands each edge of a cluster to the first triangle that asks.
class EdgeOwners {
 public:
  bool claim(int a, int b) {
    std::uint64_t& row = taken_[std::min(a, b)];
    const std::uint64_t bit = std::uint64_t{1} << std::max(a, b);
    return (std::exchange(row, row | bit) & bit) == 0;
  }

 private:
  std::array<std::uint64_t, max_cluster_vertices> taken_{};
};

template <glm::length_t N, class T>
void put_vertex_value(AttributeTable& table, Range block, std::size_t index, Attribute first,
                      const glm::vec<N, T>& value) {
  if constexpr (N == 4) {
    if (first == Attribute::tangent) {
      const glm::vec4 tangent{value};
      table.column(block, first)[index] =
          plain::pack_tangent<float>({plain::splat<float>(tangent), tangent.w});
      return;
    }
  }
  table.put(block, index, first, glm::vec<N, float>{value});
}

class Packer {
 public:
  Packer(const PolygonMesh& mesh, std::span<const MeshTriangle> triangles, PreparedMesh& out)
      : mesh_{mesh}, triangles_{triangles}, out_{out} {}

  void pack(std::size_t index, std::span<const std::uint32_t> vertices,
            std::span<const ClusterList::Entry> entries) {
    Cluster& cluster = out_.clusters[index];
    pack_vertices(cluster.vertices, vertices);
    pack_triangles(cluster, entries);
    if (mesh_.primitive == Primitive::polygons) pack_polygons(cluster.triangles, entries);

    Bounds box;
    for (const std::uint32_t vertex : vertices) box.include(mesh_.positions[vertex]);
    out_.set_cluster_bounds(out_.all_clusters(), index, box, normal_cone(entries));
  }

 private:
  void pack_vertices(Range block, std::span<const std::uint32_t> vertices) {
    std::copy(vertices.begin(), vertices.end(), &out_.vertex_ids[block.first]);
    for_each_attribute(mesh_, [&](const auto& row, const auto& values) {
      for (std::size_t i = 0; i < vertices.size() && !values.empty(); ++i)
        put_vertex_value(out_.vertices, block, i, row.first_column, values[vertices[i]]);
    });
  }

  void pack_triangles(Cluster& cluster, std::span<const ClusterList::Entry> entries) {
    EdgeOwners outline_owners, every_edge_owners;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const MeshTriangle& triangle = triangles_[entries[i].triangle];
      int word = static_cast<int>(i) << triangle_word::number_shift;
      for (int k = 0; k < 3; ++k) {
        const int from = entries[i].corners[k], to = entries[i].corners[(k + 1) % 3];
        word |= from << (k * triangle_word::corner_bits);
        if ((triangle.outline >> k & 1) != 0 && outline_owners.claim(from, to))
          word |= 1 << (triangle_word::outline_shift + k);
        if (every_edge_owners.claim(from, to)) word |= 1 << (triangle_word::every_edge_shift + k);
      }
      out_.triangles[cluster.triangles.first + i] = word;
      out_.polygon_ids[cluster.triangles.first + i] = triangle.polygon;
      cluster.polygon_count += triangle.first_of_polygon;
    }
  }

  /// What flat shading lights.
  struct Face {
    glm::vec3 center, normal;
    glm::vec4 color;
  };

  [[nodiscard]] Face face_of(std::uint32_t polygon) const {
    const std::span corners = mesh_.corners(polygon);
    glm::dvec3 center{0};
    glm::dvec4 color{0};
    for (const std::uint32_t vertex : corners) {
      center += mesh_.positions[vertex];
      if (!mesh_.colors.empty()) color += mesh_.colors[vertex];
    }
    // A polygon with no area can still win a pixel when its corners snap.
    const glm::vec3 normal = polygon_normal(mesh_, polygon);
    const double share = 1 / static_cast<double>(corners.size());
    return {center * share, normal == glm::vec3{0} ? mesh_.normals[corners[0]] : normal,
            color * share};
  }

  void pack_polygons(Range block, std::span<const ClusterList::Entry> entries) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const std::uint32_t polygon = triangles_[entries[i].triangle].polygon;
      if (polygon != last_polygon_) last_face_ = face_of(last_polygon_ = polygon);
      out_.polygons.put(block, i, Attribute::x, last_face_.center);
      out_.polygons.put(block, i, Attribute::normal_x, last_face_.normal);
      if (!mesh_.colors.empty()) out_.polygons.put(block, i, Attribute::red, last_face_.color);
    }
  }

  /// The axis and the sine of the half-angle of a cone around the triangles' normals; all zeros and
  /// a sine of 1 if there is none. A sliver may be there to seal a T-junction between triangles
  /// that face us, whatever its own normal says, so a cluster that holds one has no cone.
  [[nodiscard]] glm::vec4 normal_cone(std::span<const ClusterList::Entry> entries) const {
    std::array<glm::vec3, max_cluster_triangles> normals;
    std::size_t count = 0;
    glm::vec3 sum{0};
    for (const ClusterList::Entry& entry : entries) {
      const auto [first, second, third] = triangles_[entry.triangle].vertices;
      const glm::dvec3 a = mesh_.positions[first], b = mesh_.positions[second],
                       c = mesh_.positions[third];
      if (a == b || b == c || c == a) continue;  // it can never cover a pixel
      const glm::dvec3 normal = glm::cross(b - a, c - a);
      const double longest_squared =
          std::max({glm::dot(b - a, b - a), glm::dot(c - b, c - b), glm::dot(a - c, a - c)});
      if (glm::dot(normal, normal) < 1e-6 * longest_squared * longest_squared) return no_cone;
      sum += normals[count++] = unit_or_zero(normal);
    }

    const glm::vec3 axis = unit_or_zero(sum);
    float least_cosine = count == 0 ? 0 : 1;
    for (std::size_t i = 0; i < count; ++i)
      least_cosine = std::min(least_cosine, glm::dot(axis, normals[i]));
    constexpr float rounding_margin = 0.002f;
    return least_cosine > 0
               ? glm::vec4{axis, std::sqrt(1 - least_cosine * least_cosine) + rounding_margin}
               : no_cone;
  }

  const PolygonMesh& mesh_;
  std::span<const MeshTriangle> triangles_;
  PreparedMesh& out_;
  std::uint32_t last_polygon_ = ~0U;
  Face last_face_{};
};

void measure(const PolygonMesh& mesh, std::uint32_t vertex, PreparedMesh& out) {
  out.bounds.include(mesh.positions[vertex]);
  if (!mesh.view_offsets.empty())
    out.view_reach = std::max(out.view_reach, glm::length(mesh.view_offsets[vertex]));
  for (int i = 0; i < 4 && !mesh.joints.empty() && mesh.weights[vertex][i] > 0; ++i) {
    const std::size_t joint = mesh.joints[vertex][i];
    out.joint_bounds.resize(std::max(out.joint_bounds.size(), joint + 1));
    out.joint_bounds[joint].include(mesh.positions[vertex]);
  }
}

void allocate(const PolygonMesh& mesh, const std::vector<ClusterList>& lists, PreparedMesh& out) {
  std::uint32_t vertices = 0, triangles = 0;
  for (const ClusterList& list : lists) {
    for (const ClusterList::Size& size : list.sizes) {
      out.clusters.push_back({{vertices, size.vertices}, {triangles, size.triangles}});
      vertices += size.vertices;
      triangles += size.triangles;
    }
  }
  out.clusters.shrink_to_fit();

  for_each_attribute(mesh, [&](const auto& row, const auto& values) {
    if (!values.empty()) out.vertices.add_columns(row.first_column, row.columns);
  });
  out.polygons.add_columns(Attribute::x, 6);  // the centre and the normal
  if (!mesh.colors.empty()) out.polygons.add_columns(Attribute::red, 4);
  out.cluster_bounds.add_columns(Attribute::x, 6);
  out.cluster_bounds.add_columns(Attribute::half_x, 4);

  out.vertices.resize(vertices);
  out.polygons.resize(mesh.primitive == Primitive::polygons ? triangles : 0);
  out.cluster_bounds.resize(out.clusters.size());
  out.triangles.resize(triangles + load_overrun);
  out.vertex_ids.resize(vertices);
  out.polygon_ids.resize(triangles);
}

}  // namespace

PreparedMesh pack_mesh(const PolygonMesh& mesh, std::span<const MeshTriangle> triangles,
                       const std::vector<ClusterList>& lists, ThreadPool& pool) {
  PreparedMesh out;
  out.primitive = mesh.primitive;
  out.name = mesh.name;
  out.vertex_count = mesh.positions.size();
  if (mesh.primitive == Primitive::polygons) {
    out.triangle_count = triangles.size();
    out.polygon_count = mesh.polygon_count();
  }
  for (const ClusterList& list : lists) {
    for (const std::uint32_t vertex : list.vertices) measure(mesh, vertex, out);
  }
  out.translucent = std::any_of(mesh.colors.begin(), mesh.colors.end(),
                                [](const glm::vec4& color) { return color.a < 1; });
  allocate(mesh, lists, out);

  std::vector<std::size_t> first_cluster{0};
  for (const ClusterList& list : lists)
    first_cluster.push_back(first_cluster.back() + list.sizes.size());
  pool.for_each(static_cast<int>(lists.size()), [&](int region, int) {
    Packer packer{mesh, triangles, out};
    std::span vertices = lists[region].vertices;
    std::span entries = lists[region].triangles;
    std::size_t index = first_cluster[region];
    for (const ClusterList::Size& size : lists[region].sizes) {
      packer.pack(index++, vertices.first(size.vertices), entries.first(size.triangles));
      vertices = vertices.subspan(size.vertices);
      entries = entries.subspan(size.triangles);
    }
  });
  return out;
}

}  // namespace scanlight
