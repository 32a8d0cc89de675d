#pragma once

// What a vertex can have. Checking, welding, splitting, packing, unpacking and sending a mesh all
// go through the table here, so a new attribute is a field of MeshData, its columns, and a row.

#include <cstdint>
#include <scanlight/mesh.hpp>
#include <tuple>

namespace scanlight {

/// A column of floats in a prepared mesh.
enum class Attribute : std::uint8_t {
  x,
  y,
  z,
  normal_x,
  normal_y,
  normal_z,
  red,
  green,
  blue,
  alpha,
  u,
  v,
  second_u,
  second_v,
  tangent,  ///< All four components, packed as fetch.hpp describes.
  joint_0,
  joint_1,
  joint_2,
  joint_3,
  weight_0,  ///< The largest of the four.
  weight_1,
  weight_2,
  weight_3,
  view_offset_x,
  view_offset_y,
  // The size of a cluster's box, and the sine of its normal cone's half-angle.
  half_x,
  half_y,
  half_z,
  cone_sine,
  count
};

constexpr Attribute operator+(Attribute first, int step) {
  return static_cast<Attribute>(static_cast<int>(first) + step);
}

template <class Value>
struct AttributeRow {
  const char* name;
  std::vector<Value> MeshData::* values;
  Attribute first_column;
  int columns;
};

inline constexpr std::tuple vertex_attributes{
    AttributeRow<glm::vec3>{"positions", &MeshData::positions, Attribute::x, 3},
    AttributeRow<glm::vec3>{"normals", &MeshData::normals, Attribute::normal_x, 3},
    AttributeRow<glm::vec4>{"colors", &MeshData::colors, Attribute::red, 4},
    AttributeRow<glm::vec2>{"uvs", &MeshData::uvs, Attribute::u, 2},
    AttributeRow<glm::vec2>{"second_uvs", &MeshData::second_uvs, Attribute::second_u, 2},
    AttributeRow<glm::vec4>{"tangents", &MeshData::tangents, Attribute::tangent, 1},
    AttributeRow<glm::uvec4>{"joints", &MeshData::joints, Attribute::joint_0, 4},
    AttributeRow<glm::vec4>{"weights", &MeshData::weights, Attribute::weight_0, 4},
    AttributeRow<glm::vec2>{"view_offsets", &MeshData::view_offsets, Attribute::view_offset_x, 2},
};

/// Calls visit(row, array) for each of the mesh's arrays, whether or not it is empty.
template <class Data, class Visit>
void for_each_attribute(Data& data, const Visit& visit) {
  std::apply([&](const auto&... row) { (visit(row, data.*row.values), ...); }, vertex_attributes);
}

}  // namespace scanlight
