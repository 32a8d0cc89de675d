#include <algorithm>
#include <scanlight/error.hpp>
#include <scanlight/mesh.hpp>

#include "geometry/polygon_mesh.hpp"
#include "pipeline/fetch.hpp"
#include "pipeline/sampling.hpp"
#include "support/thread_pool.hpp"
#include "support/validation.hpp"

namespace scanlight {
namespace {

template <class T>
std::size_t bytes_in(const std::vector<T>& values) {
  return values.capacity() * sizeof(T);
}

glm::vec4 fetch4(const plain::Entry& entry, Attribute first) {
  return {to_glm(plain::fetch3<float>(entry, first)), plain::fetch<float>(entry, first + 3)};
}

void unpack_vertex(const plain::Entry& entry, std::uint32_t id, MeshData& data) {
  using plain::fetch, plain::fetch3;
  data.positions[id] = to_glm(fetch3<float>(entry, Attribute::x));
  if (!data.normals.empty()) data.normals[id] = to_glm(fetch3<float>(entry, Attribute::normal_x));
  if (!data.colors.empty()) data.colors[id] = fetch4(entry, Attribute::red);
  if (!data.joints.empty()) data.joints[id] = fetch4(entry, Attribute::joint_0);
  if (!data.weights.empty()) data.weights[id] = fetch4(entry, Attribute::weight_0);
  if (!data.view_offsets.empty())
    data.view_offsets[id] = {fetch<float>(entry, Attribute::view_offset_x),
                             fetch<float>(entry, Attribute::view_offset_y)};
  if (!data.uvs.empty())
    data.uvs[id] = {fetch<float>(entry, Attribute::u), fetch<float>(entry, Attribute::v)};
  if (!data.tangents.empty()) {
    const auto [direction, handedness] = plain::fetch_tangent<float>(entry);
    data.tangents[id] = {to_glm(direction), handedness};
  }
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
  const auto size_for = [&](Attribute attribute) {
    return mesh.vertices.has(attribute) ? mesh.vertex_count : 0;
  };
  data.positions.resize(mesh.vertex_count);
  data.normals.resize(size_for(Attribute::normal_x));
  data.colors.resize(size_for(Attribute::red));
  data.uvs.resize(size_for(Attribute::u));
  data.tangents.resize(size_for(Attribute::tangent));
  data.joints.resize(size_for(Attribute::joint_0));
  data.weights.resize(data.joints.size());
  data.view_offsets.resize(size_for(Attribute::view_offset_x));

  for (const Cluster& cluster : mesh.clusters) {
    const std::uint32_t* ids = &mesh.vertex_ids[cluster.vertices.first];
    for (int i = 0; i < static_cast<int>(cluster.vertices.count); ++i)
      unpack_vertex({mesh.vertices, cluster.vertices, i}, ids[i], data);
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
      const plain::Entry entry{polygons ? prepared->polygons : prepared->vertices, block, i};
      const glm::vec3 foot = to_glm(plain::fetch3<float>(entry, Attribute::x));
      lines.positions.insert(
          lines.positions.end(),
          {foot, foot + to_glm(plain::fetch3<float>(entry, Attribute::normal_x)) * length});
      if (prepared->joint_bounds.empty()) continue;
      const plain::Entry vertex{
          prepared->vertices, cluster.vertices,
          polygons ? plain::vertex_at(prepared->triangles[block.first + i], 0) : i};
      lines.joints.resize(lines.positions.size(), fetch4(vertex, Attribute::joint_0));
      lines.weights.resize(lines.positions.size(), fetch4(vertex, Attribute::weight_0));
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
  const Map map{height_map.prepared(), height_map.sampler()};
  for (std::size_t i = 0; i < position_of.size(); ++i) {
    const float level =
        plain::sample<float>(View{}, map, {data.uvs[i].x, data.uvs[i].y, 0, 0, 0, 0}).color.y;
    moves[position_of[i]] += glm::vec4{data.normals[i] * level * height, 1};
  }
  for (std::size_t i = 0; i < position_of.size(); ++i)
    data.positions[i] += glm::vec3{moves[position_of[i]]} / moves[position_of[i]].w;
  data.normals.clear();
  return Mesh{std::move(data)};
}

}  // namespace scanlight
