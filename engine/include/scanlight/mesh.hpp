#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/glm.hpp>
#include <memory>
#include <scanlight/bounds.hpp>
#include <scanlight/texture.hpp>
#include <string>
#include <vector>

namespace scanlight {

struct PreparedMesh;

enum class Primitive { polygons, lines, points };

/// Geometry as you write it. Each attribute is empty or has one entry for each position.
struct MeshData {
  std::vector<glm::vec3> positions{};
  /// The corners of each polygon (counter-clockwise from the front), line or point in turn.
  /// Empty means 0, 1, 2, 3 and so on.
  std::vector<std::uint32_t> indices{};
  /// How many corners each polygon has, 3 or more; they may be concave. Empty means triangles.
  std::vector<std::uint32_t> polygon_sizes{};
  std::vector<glm::vec3> normals{};
  std::vector<glm::vec4> colors{};  ///< Multiply ka, kd and alpha.
  std::vector<glm::vec2> uvs{};
  /// As in glTF: xyz points along increasing u, and cross(normal, xyz) * w up the image.
  std::vector<glm::vec4> tangents{};
  Primitive primitive = Primitive::polygons;
  std::string name{};
  /// For skinning: four of `Object::joints` for each vertex, and their weights.
  std::vector<glm::uvec4> joints{};
  std::vector<glm::vec4> weights{};
  std::vector<glm::vec2> view_offsets{};  ///< For billboards: added to x and y in view space.
  std::vector<glm::vec2> second_uvs{};    ///< For maps that ask for `UvSet::second`.
};

/// Where vertex normals come from.
enum class Normals {
  given,           ///< The mesh's own where they are usable, otherwise `angle_weighted`.
  angle_weighted,  ///< The polygons at a position, each weighted by its corner's angle.
  equal_weighted,  ///< The polygons at a position, all alike: the textbook average.
};

struct MeshOptions {
  Normals normals = Normals::given;
  float crease_degrees = 60;  ///< Computed normals keep sharper edges sharp. 0 to 180.
  bool make_tangents = true;  ///< For a mesh with uvs but no tangents. Normal maps need them.
  /// For a mesh that is made anew each frame: prepares it many times faster, by not welding its
  /// vertices or regrouping its triangles. They keep their order; put neighbours close together.
  bool per_frame = false;
};

/// A cheap, shared handle to immutable geometry, prepared for drawing.
class Mesh {
 public:
  /// A mesh with nothing in it.
  Mesh() = default;

  /// Leaves out whatever has a corner that is not finite. Throws Error for an index out of range
  /// or for arrays whose sizes disagree.
  explicit Mesh(MeshData data, const MeshOptions& options = {});

  [[nodiscard]] std::size_t triangle_count() const;
  [[nodiscard]] std::size_t polygon_count() const;
  [[nodiscard]] std::size_t vertex_count() const;
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] std::string name() const;

  /// Bytes of prepared data.
  [[nodiscard]] std::size_t memory_size() const;

  /// The geometry again, with its normals, and with polygons cut into triangles.
  [[nodiscard]] MeshData data() const;

  /// For the engine; null when there is nothing to draw.
  [[nodiscard]] const PreparedMesh* prepared() const { return prepared_.get(); }

 private:
  std::shared_ptr<const PreparedMesh> prepared_;
};

enum class NormalsOf { polygons, vertices };

/// A mesh of lines: one of this length along each of a mesh's normals.
[[nodiscard]] Mesh make_normal_lines(const Mesh& mesh, NormalsOf which, float length);

/// Moves each vertex along its normal by `height` times the map's green (0 to 1), and makes new
/// normals. The mesh needs texture coordinates, and enough vertices to show the detail.
[[nodiscard]] Mesh displace(const Mesh& mesh, const Texture& height_map, float height);

}  // namespace scanlight
