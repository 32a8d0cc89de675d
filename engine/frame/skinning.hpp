#pragma once

// Linear blend skinning: each vertex goes through a weighted sum of up to four joints' matrices.
// It runs before everything else, and leaves a Shape that the other stages read like any mesh's.

#include <scanlight/object.hpp>
#include <vector>

#include "prepared/fetch.hpp"

namespace scanlight {

/// A skinned mesh's shape in one frame, and the memory that making it takes.
struct PosedShape : Shape {
  std::vector<float> joint_rows;  ///< Three rows of four for each joint.
  std::vector<bool> joint_mirrors;
  std::vector<glm::vec4> polygon_sums;
};

/// False for an object that has nothing to pose. Throws Error if it has too few joints.
bool begin_pose(const Object& object, PosedShape& posed);

/// Works out what follows from the new vertices: the bounds, the winding, and for flat shading the
/// polygons.
void finish_pose(const PreparedMesh& mesh, bool flat, PosedShape& posed);

}  // namespace scanlight

SCANLIGHT_BEGIN_TARGET

/// The last lanes of a cluster may be past its end, where the next column starts.
template <class Float>
SCANLIGHT_INLINE void put(AttributeTable& table, const Entry& entry, BoolOf<Float> present,
                          Attribute attribute, Float value) {
  float* place = table.column(entry.block, attribute) + entry.index;
  store(select(present, value, load<Float>(place)), place);
}

template <class Float>
SCANLIGHT_INLINE void put3(AttributeTable& table, const Entry& entry, BoolOf<Float> present,
                           Attribute first, const Vec3<Float>& value) {
  put(table, entry, present, first, value.x);
  put(table, entry, present, first + 1, value.y);
  put(table, entry, present, first + 2, value.z);
}

template <class Float>
SCANLIGHT_INLINE void skin_vertices(const Entry& vertex, BoolOf<Float> present, PosedShape& posed) {
  const Float zero = 0.0f;
  std::array<Vec3<Float>, 3> rows{{{zero, zero, zero}, {zero, zero, zero}, {zero, zero, zero}}};
  std::array<Float, 3> offsets{zero, zero, zero};
  for (int i = 0; i < 4; ++i) {
    const Float weight = select(present, fetch<Float>(vertex, Attribute::weight_0 + i), zero);
    if (!any(weight > zero)) break;  // the weights are in falling order
    std::array<int, lanes_in<Float>> joints;
    store(nearest_int(select(present, fetch<Float>(vertex, Attribute::joint_0 + i), zero)) * 12,
          joints.data());
    for (int row = 0; row < 3; ++row) {
      const Quad<Float> quad = gather_quads<Float>(&posed.joint_rows[row * 4], joints.data());
      rows[row] = mul_add(Vec3<Float>{quad.a, quad.b, quad.c}, weight, rows[row]);
      offsets[row] = mul_add(quad.d, weight, offsets[row]);
    }
  }

  const Vec3<Float> position = fetch3<Float>(vertex, Attribute::x);
  put3<Float>(posed.vertices, vertex, present, Attribute::x,
              {dot(rows[0], position) + offsets[0], dot(rows[1], position) + offsets[1],
               dot(rows[2], position) + offsets[2]});
  if (vertex.table.has(Attribute::normal_x)) {
    // The cofactors are the inverse transpose, but for a scale that doesn't matter.
    const Vec3<Float> normal = fetch3<Float>(vertex, Attribute::normal_x);
    put3<Float>(posed.vertices, vertex, present, Attribute::normal_x,
                normalize<Float>({dot(cross(rows[1], rows[2]), normal),
                                  dot(cross(rows[2], rows[0]), normal),
                                  dot(cross(rows[0], rows[1]), normal)}));
  }
  if (vertex.table.has(Attribute::tangent)) {
    const Tangent<Float> tangent = fetch_tangent<Float>(vertex);
    const Vec3<Float> direction{dot(rows[0], tangent.direction), dot(rows[1], tangent.direction),
                                dot(rows[2], tangent.direction)};
    put(posed.vertices, vertex, present, Attribute::tangent,
        pack_tangent<Float>({normalize(direction), tangent.handedness}));
  }
}

/// Null for an object that is not skinned.
inline const Shape* pose_shape(const Object& object, bool flat, PosedShape& posed) {
  if (!begin_pose(object, posed)) return nullptr;
  const PreparedMesh& mesh = *object.mesh.prepared();
  for (const Cluster& cluster : mesh.clusters) {
    const int count = static_cast<int>(cluster.vertices.count);
    for (int first = 0; first < count; first += lane_count) {
      skin_vertices<Floats>({mesh.vertices, cluster.vertices, first},
                            lane_numbers() < count - first, posed);
    }
  }
  finish_pose(mesh, flat, posed);
  return &posed;
}

SCANLIGHT_END_TARGET
