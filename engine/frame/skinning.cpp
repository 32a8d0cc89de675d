#include "frame/skinning.hpp"

#include <algorithm>
#include <scanlight/error.hpp>

#include "support/components.hpp"

namespace scanlight {
namespace {

/// Calls visit(entry, polygon, corners) for each triangle.
template <class Visit>
void for_each_triangle(const PreparedMesh& mesh, const Shape& shape, const Visit& visit) {
  for (const Cluster& cluster : mesh.clusters) {
    for (int i = 0; i < static_cast<int>(cluster.triangles.count); ++i) {
      glm::mat3 corners;
      for (int k = 0; k < 3; ++k) {
        const int vertex = plain::vertex_at(shape.triangles[cluster.triangles.first + i], k);
        corners[k] =
            to_glm(plain::fetch3<float>({shape.vertices, cluster.vertices, vertex}, Attribute::x));
      }
      visit(Entry{shape.polygons, cluster.triangles, i},
            std::size_t{mesh.polygon_ids[cluster.triangles.first + i]}, corners);
    }
  }
}

/// A posed polygon's centre is the mean of its triangles'.
void pose_polygons(const PreparedMesh& mesh, PosedShape& posed) {
  posed.polygons = mesh.polygons;
  std::vector<glm::vec4>& sums = posed.polygon_sums;
  sums.assign(2 * mesh.polygon_count, glm::vec4{0});
  for_each_triangle(mesh, posed, [&](const Entry&, std::size_t polygon, const glm::mat3& corners) {
    sums[2 * polygon] += glm::vec4{corners[0] + corners[1] + corners[2], 3};
    sums[2 * polygon + 1] +=
        glm::vec4{glm::cross(corners[1] - corners[0], corners[2] - corners[0]), 0};
  });
  for_each_triangle(mesh, posed, [&](const Entry& entry, std::size_t polygon, const glm::mat3&) {
    posed.polygons.put(entry.block, entry.index, Attribute::x,
                       glm::vec3{sums[2 * polygon]} / sums[2 * polygon].w);
    posed.polygons.put(entry.block, entry.index, Attribute::normal_x,
                       unit_or_zero(glm::vec3{sums[2 * polygon + 1]}));
  });
}

/// Turns a vertex's normal and tangent outside out again. Returns false if it needs no turning.
bool unmirror_vertex(const Entry& vertex, PosedShape& posed) {
  const auto heaviest = static_cast<std::size_t>(plain::fetch<float>(vertex, Attribute::joint_0));
  if (!posed.joint_mirrors[heaviest]) return false;
  if (posed.vertices.has(Attribute::normal_x)) {
    posed.vertices.put(vertex.block, vertex.index, Attribute::normal_x,
                       -to_glm(plain::fetch3<float>(vertex, Attribute::normal_x)));
  }
  if (posed.vertices.has(Attribute::tangent)) {
    const auto [direction, handedness] = plain::fetch_tangent<float>(vertex);
    posed.vertices.column(vertex.block, Attribute::tangent)[vertex.index] =
        plain::pack_tangent<float>({direction, -handedness});
  }
  return true;
}

/// A joint that mirrors turns its part of the mesh inside out. A vertex goes by its heaviest joint,
/// and a triangle by most of its vertices.
void unmirror(const PreparedMesh& mesh, PosedShape& posed) {
  // A billboard is spread out in view space, after any mirror.
  const bool has_winding =
      mesh.primitive == Primitive::polygons && !mesh.vertices.has(Attribute::view_offset_x);
  for (const Cluster& cluster : mesh.clusters) {
    std::array<int, max_cluster_vertices> mirrored{};
    for (int i = 0; i < static_cast<int>(cluster.vertices.count); ++i)
      mirrored[i] = unmirror_vertex({posed.vertices, cluster.vertices, i}, posed) ? 1 : 0;
    for (int& word :
         std::span{posed.triangles}.subspan(cluster.triangles.first, cluster.triangles.count)) {
      int votes = 0;
      for (int corner = 0; corner < 3; ++corner) votes += mirrored[plain::vertex_at(word, corner)];
      if (has_winding && votes >= 2) word = plain::reversed_winding(word);
    }
  }
}

}  // namespace

bool begin_pose(const Object& object, PosedShape& posed) {
  const PreparedMesh* mesh = object.mesh.prepared();
  if (object.joints.empty() || mesh == nullptr || mesh->joint_bounds.empty()) return false;
  if (object.joints.size() < mesh->joint_bounds.size()) {
    throw Error{"an object has " + std::to_string(object.joints.size()) +
                " joints, but its mesh uses " + std::to_string(mesh->joint_bounds.size())};
  }
  posed.vertices = mesh->vertices;
  posed.cluster_bounds = mesh->cluster_bounds;
  posed.triangles = mesh->triangles;
  posed.joint_rows.clear();
  posed.joint_mirrors.clear();
  for (const glm::mat4& joint : object.joints) {
    for (int i = 0; i < 12; ++i) posed.joint_rows.push_back(joint[i % 4][i / 4]);
    posed.joint_mirrors.push_back(glm::determinant(glm::dmat3{joint}) < 0);
  }
  return true;
}

void finish_pose(const PreparedMesh& mesh, bool flat, PosedShape& posed) {
  posed.bounds = {};
  float total = 0;  // zero, unless some vertex is not finite
  for (std::size_t index = 0; index < mesh.clusters.size(); ++index) {
    const Range block = mesh.clusters[index].vertices;
    Bounds box;
    for (int i = 0; i < static_cast<int>(block.count); ++i) {
      const glm::vec3 position =
          to_glm(plain::fetch3<float>({posed.vertices, block, i}, Attribute::x));
      box.include(position);
      total += sum_of(position * 0.0f);
    }
    posed.bounds.include(box);
    posed.set_cluster_bounds(mesh.all_clusters(), index, box, no_cone);
  }
  if (total != 0) posed.bounds = {};
  if (std::find(posed.joint_mirrors.begin(), posed.joint_mirrors.end(), true) !=
      posed.joint_mirrors.end())
    unmirror(mesh, posed);
  if (flat && mesh.primitive == Primitive::polygons) pose_polygons(mesh, posed);
}

}  // namespace scanlight
