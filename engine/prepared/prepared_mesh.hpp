#pragma once

// A mesh as the drivers read it: cut into clusters of neighbouring triangles, each with its own
// few vertices, and stored a column at a time so that lanes load without shuffling.

#include <array>
#include <cstdint>
#include <scanlight/mesh.hpp>
#include <span>
#include <vector>

#include "prepared/attributes.hpp"

namespace scanlight {

inline constexpr int max_cluster_vertices = 64;
inline constexpr int max_cluster_triangles = 128;

/// A vector load may read this many entries past the last one it needs.
inline constexpr int load_overrun = 64;

/// Of a triangle, a line or a point.
constexpr int corner_count(Primitive primitive) {
  if (primitive == Primitive::polygons) return 3;
  return primitive == Primitive::lines ? 2 : 1;
}

/// Consecutive entries of a table.
struct Range {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// Floats in blocks, one block for each Range. Within a block each attribute is a column.
class AttributeTable {
 public:
  /// Call for each attribute, then resize.
  void add_columns(Attribute first, int count) {
    for (int i = 0; i < count; ++i) position_[index(first) + i] = ++columns_;
  }
  void resize(std::size_t entries) { values_.resize(entries * columns_ + load_overrun); }

  [[nodiscard]] bool has(Attribute attribute) const { return position_[index(attribute)] != 0; }
  [[nodiscard]] const float* column(Range block, Attribute attribute) const {
    return values_.data() + offset(block, attribute);
  }
  [[nodiscard]] float* column(Range block, Attribute attribute) {
    return values_.data() + offset(block, attribute);
  }
  [[nodiscard]] std::span<const float> columns(Range block) const {
    return {column(block, Attribute::x), std::size_t{block.count} * columns_};
  }
  template <glm::length_t N>
  void put(Range block, std::size_t index, Attribute first, const glm::vec<N, float>& value) {
    float* entry = column(block, first) + index;
    for (glm::length_t i = 0; i < N; ++i) entry[std::size_t{block.count} * i] = value[i];
  }

  [[nodiscard]] std::size_t memory_size() const { return values_.capacity() * sizeof(float); }

 private:
  static std::size_t index(Attribute attribute) { return static_cast<std::size_t>(attribute); }
  [[nodiscard]] std::size_t offset(Range block, Attribute attribute) const {
    return std::size_t{block.first} * columns_ +
           std::size_t{block.count} * (position_[index(attribute)] - 1U);
  }

  std::vector<float> values_;
  std::array<int, static_cast<std::size_t>(Attribute::count)> position_{};  // 0: absent
  int columns_ = 0;
};

/// A vertex or a polygon: an entry of one block of a table. Further lanes read those after it.
struct Entry {
  const AttributeTable& table;
  Range block;
  int index;
};

/// A triangle is one word. A line is the triangle (a, b, b) and a point is (a, a, a).
namespace triangle_word {
inline constexpr int corner_bits = 6;    ///< Three corners, numbered within the cluster.
inline constexpr int number_shift = 18;  ///< Seven bits: its own number within the cluster.
/// Bit k from here: this triangle draws the polygon edge from its corner k. A neighbour that shares
/// the edge doesn't.
inline constexpr int outline_shift = 25;
inline constexpr int every_edge_shift = 28;  ///< The same, with diagonals.
}  // namespace triangle_word

struct Cluster {
  Range vertices;
  Range triangles;
  std::uint32_t polygon_count = 0;  ///< Those whose first triangle is here.
};

/// A normal cone is its axis and the sine of its half-angle. This one never faces away.
inline constexpr glm::vec4 no_cone{0, 0, 0, 1};

/// The part of a mesh that changes when it is skinned.
struct Shape {
  AttributeTable vertices;  ///< A block for each cluster.
  AttributeTable polygons;  ///< For each triangle, its polygon's centre, normal and mean colour.
  AttributeTable cluster_bounds;  ///< One block: each cluster's box and normal cone.
  std::vector<int> triangles;     ///< Words; see triangle_word. A mirroring joint reverses them.
  Bounds bounds;

  void set_cluster_bounds(Range all_clusters, std::size_t index, const Bounds& box,
                          glm::vec4 cone) {
    cluster_bounds.put(all_clusters, index, Attribute::x, box.center());
    cluster_bounds.put(all_clusters, index, Attribute::normal_x, glm::vec3{cone});
    cluster_bounds.put(all_clusters, index, Attribute::half_x, glm::vec4{box.half_size(), cone.w});
  }
};

struct PreparedMesh : Shape {
  Primitive primitive = Primitive::polygons;
  std::vector<Cluster> clusters;
  std::vector<Bounds> joint_bounds;  ///< For each joint, the vertices that it moves.
  float view_reach = 0;              ///< The longest view offset.

  std::vector<std::uint32_t> vertex_ids;   ///< The same for copies of a vertex in two clusters.
  std::vector<std::uint32_t> polygon_ids;  ///< For each triangle.

  std::size_t triangle_count = 0;
  std::size_t polygon_count = 0;
  std::size_t vertex_count = 0;
  bool translucent = false;  ///< Some vertex has an alpha below 1.
  std::string name;

  [[nodiscard]] Range all_clusters() const {
    return {0, static_cast<std::uint32_t>(clusters.size())};
  }
};

}  // namespace scanlight
