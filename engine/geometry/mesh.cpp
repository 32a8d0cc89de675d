#include <algorithm>
#include <scanlight/error.hpp>
#include <scanlight/mesh.hpp>

#include "effects/sampling.hpp"
#include "geometry/polygon_mesh.hpp"
#include "prepared/fetch.hpp"
#include "prepared/prepared_texture.hpp"
#include "support/thread_pool.hpp"
#include "support/validation.hpp"

namespace scanlight {
namespace {

template <class T>
std::size_t bytes_in(const std::vector<T>& values) {
  return values.capacity() * sizeof(T);
}

/// Any of a vertex's attributes, in the first of four components.
glm::vec4 vertex_value(const Entry& vertex, Attribute first, int columns) {
  if (first == Attribute::tangent) {
    const auto [direction, handedness] = plain::fetch_tangent<float>(vertex);
    return {to_glm(direction), handedness};
  }
  glm::vec4 value{0};
  for (int i = 0; i < columns; ++i) value[i] = plain::fetch<float>(vertex, first + i);
  return value;
}

}  // namespace

Mesh::Mesh(MeshData data, const MeshOptions& options) {
  require_range("MeshOptions::crease_degrees", options.crease_degrees, 0, 180);
  PolygonMesh mesh = check_and_clean(std::move(data));
  if (mesh.indices.empty()) return;

  const bool polygons = mesh.primitive == Primitive::polygons;
  if (polygons) match_winding_to_normals(mesh);
  const bool has_no_normals = std::all_of(mesh.normals.begin(), mesh.normals.end(),
                                          [](glm::vec3 n) { return n == glm::vec3{0}; });
  if (has_no_normals || (polygons && options.normals != Normals::given)) {
    mesh.normals.clear();
    mesh.tangents.clear();
  }
  if (!options.per_frame) weld(mesh);
  ThreadPool pool{mesh.indices.size() > 50000 ? default_thread_count() : 1};
  if (polygons) make_normals(mesh, options, pool);
  std::vector<MeshTriangle> triangles = triangulate(mesh);
  if (polygons && options.make_tangents && !mesh.uvs.empty() && mesh.tangents.empty())
    make_tangents(mesh, triangles);
  const std::vector<ClusterList> clusters =
      options.per_frame ? cluster_in_order(mesh, triangles) : make_clusters(mesh, triangles, pool);
  prepared_ = std::make_shared<const PreparedMesh>(pack_mesh(mesh, triangles, clusters, pool));
}

std::size_t Mesh::triangle_count() const { return prepared_ ? prepared_->triangle_count : 0; }
std::size_t Mesh::polygon_count() const { return prepared_ ? prepared_->polygon_count : 0; }
std::size_t Mesh::vertex_count() const { return prepared_ ? prepared_->vertex_count : 0; }
Bounds Mesh::bounds() const { return prepared_ ? prepared_->bounds : Bounds{}; }
std::string Mesh::name() const { return prepared_ ? prepared_->name : ""; }

std::size_t Mesh::memory_size() const {
  if (!prepared_) return 0;
  const PreparedMesh& mesh = *prepared_;
  return bytes_in(mesh.clusters) + bytes_in(mesh.triangles) + bytes_in(mesh.vertex_ids) +
         bytes_in(mesh.polygon_ids) + mesh.vertices.memory_size() + mesh.polygons.memory_size() +
         mesh.cluster_bounds.memory_size();
}

MeshData Mesh::data() const {
  if (!prepared_) return {};
  const PreparedMesh& mesh = *prepared_;
  MeshData data{.primitive = mesh.primitive, .name = mesh.name};
  for (const Cluster& cluster : mesh.clusters) {
    const std::uint32_t* ids = &mesh.vertex_ids[cluster.vertices.first];
    for_each_attribute(data, [&]<class Value>(const AttributeRow<Value>& row, auto& values) {
      if (!mesh.vertices.has(row.first_column)) return;
      values.resize(mesh.vertex_count);
      for (int i = 0; i < static_cast<int>(cluster.vertices.count); ++i) {
        values[ids[i]] = Value{
            vertex_value({mesh.vertices, cluster.vertices, i}, row.first_column, row.columns)};
      }
    });
    for (const int word :
         std::span{mesh.triangles}.subspan(cluster.triangles.first, cluster.triangles.count)) {
      for (int corner = 0; corner < corner_count(mesh.primitive); ++corner)
        data.indices.push_back(ids[plain::vertex_at(word, corner)]);
    }
  }
  return data;
}

Mesh make_normal_lines(const Mesh& mesh, NormalsOf which, float length) {
  const PreparedMesh* prepared = mesh.prepared();
  if (mesh.triangle_count() == 0) return {};
  const bool polygons = which == NormalsOf::polygons;
  MeshData lines{.primitive = Primitive::lines, .name = "normals"};
  std::vector<bool> done(polygons ? prepared->polygon_count : prepared->vertex_count);
  for (const Cluster& cluster : prepared->clusters) {
    const Range block = polygons ? cluster.triangles : cluster.vertices;
    for (int i = 0; i < static_cast<int>(block.count); ++i) {
      const std::uint32_t id =
          (polygons ? prepared->polygon_ids : prepared->vertex_ids)[block.first + i];
      if (done[id]) continue;
      done[id] = true;
      const Entry entry{polygons ? prepared->polygons : prepared->vertices, block, i};
      const glm::vec3 foot = to_glm(plain::fetch3<float>(entry, Attribute::x));
      lines.positions.insert(
          lines.positions.end(),
          {foot, foot + to_glm(plain::fetch3<float>(entry, Attribute::normal_x)) * length});
      if (prepared->joint_bounds.empty()) continue;
      const Entry vertex{prepared->vertices, cluster.vertices,
                         polygons ? plain::vertex_at(prepared->triangles[block.first + i], 0) : i};
      lines.joints.resize(lines.positions.size(), vertex_value(vertex, Attribute::joint_0, 4));
      lines.weights.resize(lines.positions.size(), vertex_value(vertex, Attribute::weight_0, 4));
    }
  }
  return Mesh{std::move(lines), {.per_frame = true}};
}

Mesh displace(const Mesh& mesh, const Texture& height_map, float height) {
  MeshData data = mesh.data();
  if (data.uvs.empty() || data.normals.empty())
    throw Error{"displace needs a mesh with normals and texture coordinates"};
  if (!height_map) throw Error{"displace needs a height map, and this texture is empty"};

  // Vertices at one position, as along a seam or a crease, must move together or the surface tears.
  const std::vector<unsigned> position_of = number_positions(data.positions);
  std::vector<glm::vec4> moves(position_of.size(), glm::vec4{0});
  const MipChain& image = height_map.prepared()->image;
  for (std::size_t i = 0; i < position_of.size(); ++i) {
    const plain::TexturePoint<float> point{data.uvs[i].x, data.uvs[i].y, 0, 0, 0, 0};
    const float level = color_of(plain::sample(image, height_map.sampler(), point)).color.y;
    moves[position_of[i]] += glm::vec4{data.normals[i] * level * height, 1};
  }
  for (std::size_t i = 0; i < position_of.size(); ++i)
    data.positions[i] += glm::vec3{moves[position_of[i]]} / moves[position_of[i]].w;
  data.normals.clear();
  return Mesh{std::move(data)};
}

}  // namespace scanlight
