#include <algorithm>
#include <cstring>
#include <glm/gtc/type_ptr.hpp>
#include <limits>
#include <numeric>

#include "geometry/polygon_mesh.hpp"
#include "io/files/paths.hpp"
#include "io/import/import.hpp"
#include "support/components.hpp"

namespace scanlight {
namespace {

template <class Integer>
glm::vec3 dequantize(const aiVector3D& raw, bool normalized) {
  std::array<Integer, 3> integers{};
  std::memcpy(integers.data(), &raw, sizeof integers);
  const glm::vec3 value{integers[0], integers[1], integers[2]};
  return normalized ? value / static_cast<float>(std::numeric_limits<Integer>::max()) : value;
}

/// Assimp copies a glTF's small integers into its floats byte for byte.
glm::vec3 read_vector(const aiVector3D& raw, GltfStorage storage) {
  switch (storage.component_type) {
    case 5120: return dequantize<std::int8_t>(raw, storage.normalized);
    case 5121: return dequantize<std::uint8_t>(raw, storage.normalized);
    case 5122: return dequantize<std::int16_t>(raw, storage.normalized);
    case 5123: return dequantize<std::uint16_t>(raw, storage.normalized);
    default: return {raw.x, raw.y, raw.z};
  }
}

std::vector<glm::vec3> read_vectors(const aiVector3D* values, unsigned count,
                                    GltfStorage storage = {}) {
  std::vector<glm::vec3> result(values == nullptr ? 0 : count);
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = read_vector(values[i], storage);
  return result;
}

/// Colours that would make the mesh black or invisible were never filled in.
void tidy_colors(std::vector<glm::vec4>& colors, bool linear) {
  glm::vec4 most{0};
  for (const glm::vec4& color : colors) most = glm::max(most, color);
  const float white = largest_of(glm::vec3{most});
  if (white == 0 && (!linear || most.a == 0)) colors.clear();
  for (glm::vec4& color : colors) {
    const Color rgb = Color{color} / (white > 1.5f && !linear ? 255.0f : 1.0f);
    color = {linear ? srgb_from_linear(rgb) : rgb,
             most.a == 0 ? 1 : color.a / (most.a > 1.5f ? 255.0f : 1.0f)};
  }
}

MeshData read_vertices(const Import& import, const aiMesh& mesh, unsigned uv_set,
                       GltfPrimitive noted) {
  const unsigned count = mesh.mNumVertices;
  MeshData data{.positions = read_vectors(mesh.mVertices, count, noted.attributes["POSITION"]),
                .name = import.gltf ? noted.name : mesh.mName.C_Str()};
  // An STL's normals belong to its facets.
  if (extension_of(import.source.path) != ".stl")
    data.normals = read_vectors(mesh.mNormals, count, noted.attributes["NORMAL"]);

  if (!mesh.HasTextureCoords(uv_set)) uv_set = 0;
  const GltfStorage uv_storage = noted.attributes["TEXCOORD_" + std::to_string(uv_set)];
  // Assimp's v runs up the image. Its flip misses integers, which it has put into u's bytes.
  const bool flipped = uv_storage.component_type == GltfStorage{}.component_type;
  for (const glm::vec3& uv : read_vectors(mesh.mTextureCoords[uv_set], count, uv_storage))
    data.uvs.emplace_back(uv.x, flipped ? 1 - uv.y : uv.y);

  // Only glTF says which way its tangents go.
  if (import.gltf && mesh.HasTangentsAndBitangents() && !data.normals.empty() &&
      noted.attributes["TANGENT"].component_type == GltfStorage{}.component_type) {
    for (unsigned i = 0; i < count; ++i) {
      const glm::vec3 tangent = read_vector(mesh.mTangents[i], {});
      data.tangents.emplace_back(tangent, glm::dot(glm::cross(data.normals[i], tangent),
                                                   read_vector(mesh.mBitangents[i], {})));
    }
  }

  for (const aiColor4D& color : std::span{mesh.mColors[0], mesh.mColors[0] == nullptr ? 0 : count})
    data.colors.emplace_back(color.r, color.g, color.b, color.a);
  tidy_colors(data.colors, import.gltf);
  return data;
}

/// Keeps the four strongest of each vertex's bones.
void read_weights(const aiMesh& mesh, MeshData& data) {
  data.joints.assign(data.positions.size(), glm::uvec4{mesh.mNumBones});
  data.weights.assign(data.positions.size(), glm::vec4{0});
  for (unsigned joint = 0; joint < mesh.mNumBones; ++joint) {
    const aiBone& bone = *mesh.mBones[joint];
    for (const aiVertexWeight& weight :
         std::span{bone.mWeights, bone.mWeights == nullptr ? 0 : bone.mNumWeights}) {
      if (weight.mVertexId >= data.positions.size()) continue;
      float* weights = glm::value_ptr(data.weights[weight.mVertexId]);
      float* weakest = std::min_element(weights, weights + 4);
      if (!(weight.mWeight > *weakest)) continue;
      *weakest = weight.mWeight;
      data.joints[weight.mVertexId][static_cast<int>(weakest - weights)] = joint;
    }
  }
}

/// A colour for each face means a vertex for each corner.
void apply_face_colors(std::span<const glm::vec4> face_colors, MeshData& data) {
  PolygonMesh mesh{std::move(data), {}};
  mesh.colors.assign(mesh.positions.size(), glm::vec4{0});
  auto index = mesh.indices.begin();
  for (std::size_t face = 0; face < mesh.polygon_sizes.size(); ++face) {
    for (std::uint32_t corner = 0; corner < mesh.polygon_sizes[face]; ++corner, ++index) {
      *index = mesh.split_vertex(*index);
      mesh.colors.back() = face_colors[face];
    }
  }
  tidy_colors(mesh.colors, false);
  data = std::move(static_cast<MeshData&>(mesh));
}

}  // namespace

glm::dmat4 to_glm(const aiMatrix4x4& matrix) { return glm::transpose(glm::make_mat4(&matrix.a1)); }

std::array<MeshData, 3> import_mesh(const Import& import, const aiMesh& mesh, unsigned uv_set) {
  const auto found = import.source.gltf_primitives.find(mesh.mName.C_Str());
  const GltfPrimitive noted =
      found == import.source.gltf_primitives.end() ? GltfPrimitive{} : found->second;
  // Assimp quietly drops such faces.
  if (mesh.mNumFaces < noted.faces) throw Error{"a face refers to a vertex that isn't there"};

  MeshData vertices = read_vertices(import, mesh, uv_set, noted);
  if (mesh.HasBones()) read_weights(mesh, vertices);

  std::array<std::vector<std::uint32_t>, 3> indices;  // polygons, lines, points
  for (const aiFace& face : std::span{mesh.mFaces, mesh.mFaces == nullptr ? 0 : mesh.mNumFaces}) {
    if (face.mIndices == nullptr || face.mNumIndices == 0) continue;
    std::vector<std::uint32_t>& list = indices[3 - std::min(face.mNumIndices, 3U)];
    for (const unsigned index : std::span{face.mIndices, face.mNumIndices}) {
      if (index >= vertices.positions.size())
        throw Error{"a face refers to vertex " + std::to_string(index) +
                    ", but its mesh has only " + std::to_string(vertices.positions.size())};
      list.push_back(index);
    }
    if (face.mNumIndices >= 3) vertices.polygon_sizes.push_back(face.mNumIndices);
  }
  if (indices[0].empty() && indices[1].empty() && indices[2].empty()) {  // a point cloud
    indices[2].resize(vertices.positions.size());
    std::iota(indices[2].begin(), indices[2].end(), 0U);
  }

  std::array<MeshData, 3> parts;
  for (const int kind : {2, 1}) {
    if (indices[kind].empty()) continue;
    parts[kind] = vertices;
    parts[kind].indices = std::move(indices[kind]);
    parts[kind].polygon_sizes.clear();
    parts[kind].primitive = static_cast<Primitive>(kind);
  }
  if (indices[0].empty()) return parts;
  parts[0] = std::move(vertices);
  parts[0].indices = std::move(indices[0]);
  if (import.source.face_colors.size() == parts[0].polygon_sizes.size())
    apply_face_colors(import.source.face_colors, parts[0]);
  return parts;
}

}  // namespace scanlight
