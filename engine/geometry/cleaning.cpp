#include <meshoptimizer.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <scanlight/error.hpp>
#include <string>

#include "geometry/polygon_mesh.hpp"
#include "support/components.hpp"
#include "support/validation.hpp"

namespace scanlight {
namespace {

/// Enough for 100 million triangles.
constexpr double max_corners = 3e8;

void check_size(const char* name, std::size_t size, std::size_t positions) {
  if (size == 0 || size == positions) return;
  throw Error{std::string{"MeshData::"} + name + " has " + std::to_string(size) +
              " entries; it must be empty or have one for each of the " +
              std::to_string(positions) + " positions"};
}

void check(const MeshData& data) {
  const std::size_t count = data.positions.size();
  for_each_attribute(data, [&](const auto& row, const auto& values) {
    check_size(row.name, values.size(), count);
  });
  if (data.weights.size() != data.joints.size())
    throw Error{"MeshData::weights and MeshData::joints must be the same size"};
  for (const glm::uvec4& joints : data.joints)
    require_range("an entry of MeshData::joints",
                  std::max({joints.x, joints.y, joints.z, joints.w}), 0, 65535);
  for (const std::uint32_t index : data.indices) {
    if (index >= count) {
      throw Error{"MeshData::indices holds " + std::to_string(index) + ", but there are only " +
                  std::to_string(count) + " positions"};
    }
  }

  const std::uint32_t usual = corner_count(data.primitive);
  std::size_t needed = data.polygon_sizes.empty() ? data.indices.size() / usual * usual : 0;
  for (const std::uint32_t size : data.polygon_sizes) {
    require_range("an entry of MeshData::polygon_sizes", size, usual,
                  usual == 3 ? max_corners : usual);
    needed += size;
  }
  if (needed != data.indices.size()) {
    throw Error{"MeshData has " + std::to_string(data.indices.size()) + " corners; " +
                (data.polygon_sizes.empty()
                     ? "without polygon_sizes that must be a multiple of " + std::to_string(usual)
                     : "polygon_sizes adds up to " + std::to_string(needed))};
  }
}

/// Largest first, and adding up to 1. A vertex with no weight at all follows its first joint.
void tidy_weights(glm::uvec4& joints, glm::vec4& weights) {
  std::array<std::pair<float, unsigned>, 4> pairs;
  float total = 0;
  for (int i = 0; i < 4; ++i) {
    pairs[i] = {weights[i] > 0 && weights[i] < 1e30f ? weights[i] : 0, joints[i]};
    total += pairs[i].first;
  }
  if (total == 0) total = pairs[0].first = 1;
  std::sort(pairs.begin(), pairs.end(), std::greater{});
  for (int i = 0; i < 4; ++i) {
    weights[i] = pairs[i].first / total;
    joints[i] = pairs[weights[i] > 0 ? i : 0].second;
  }
}

/// Adding zero turns -0 into 0, so that welding, which compares bytes, finds the two equal.
void tidy_attributes(MeshData& data) {
  for (std::size_t i = 0; i < data.joints.size(); ++i)
    tidy_weights(data.joints[i], data.weights[i]);
  for (glm::vec3& position : data.positions) position += 0.0f;
  for (glm::vec3& normal : data.normals) normal = unit_or_zero(normal) + 0.0f;
  for (glm::vec4& color : data.colors)
    color = is_finite(color) ? glm::clamp(color, 0.0f, 1.0f) : glm::vec4{1};
  for (glm::vec4& tangent : data.tangents)
    tangent = {unit_or_zero(glm::vec3{tangent}), tangent.w < 0 ? -1 : 1};

  // In any other attribute, what is not finite becomes zero. A polygon with such a position is
  // left out instead.
  for_each_attribute(data, []<class Value>(const AttributeRow<Value>& row, auto& values) {
    if (row.first_column == Attribute::x) return;
    for (Value& value : values) value = is_finite(value) ? value : Value{0};
  });
}

}  // namespace

PolygonMesh check_and_clean(MeshData data) {
  require_range("the number of corners in a mesh",
                static_cast<double>(std::max(data.indices.size(), data.positions.size())), 0,
                max_corners);
  if (data.indices.empty()) {
    data.indices.resize(data.positions.size());
    std::iota(data.indices.begin(), data.indices.end(), 0U);
  }
  check(data);
  tidy_attributes(data);

  PolygonMesh mesh{std::move(data), {0}};
  const std::uint32_t usual = corner_count(mesh.primitive);
  mesh.starts.reserve(mesh.indices.size() / usual + 1);
  auto kept = mesh.indices.begin();
  std::size_t polygon = 0;
  for (auto first = mesh.indices.begin(); first != mesh.indices.end(); ++polygon) {
    const auto end = first + (mesh.polygon_sizes.empty() ? usual : mesh.polygon_sizes[polygon]);
    if (std::all_of(first, end,
                    [&](std::uint32_t vertex) { return is_finite(mesh.positions[vertex]); })) {
      while (first != end) *kept++ = *first++;
      mesh.starts.push_back(static_cast<std::uint32_t>(kept - mesh.indices.begin()));
    }
    first = end;
  }
  mesh.indices.erase(kept, mesh.indices.end());
  mesh.polygon_sizes = {};
  return mesh;
}

std::vector<unsigned> number_positions(std::span<const glm::vec3> positions) {
  std::vector<unsigned> numbers(positions.size());
  meshopt_generateVertexRemap(numbers.data(), nullptr, numbers.size(), positions.data(),
                              numbers.size(), sizeof(glm::vec3));
  return numbers;
}

void weld(PolygonMesh& mesh) {
  std::vector<meshopt_Stream> streams;
  mesh.for_each_array([&](auto& values) {
    streams.push_back({values.data(), sizeof values[0], sizeof values[0]});
  });

  // meshoptimizer wants whole triangles, though it only looks at one index at a time.
  const std::size_t corners = mesh.indices.size();
  mesh.indices.resize((corners + 2) / 3 * 3, mesh.indices.front());
  std::vector<unsigned> remap(mesh.positions.size());
  const std::size_t count =
      meshopt_generateVertexRemapMulti(remap.data(), mesh.indices.data(), mesh.indices.size(),
                                       remap.size(), streams.data(), streams.size());
  mesh.indices.resize(corners);

  for (std::uint32_t& index : mesh.indices) index = remap[index];
  mesh.for_each_array([&]<class Value>(std::vector<Value>& values) {
    std::vector<Value> welded(count);
    meshopt_remapVertexBuffer(welded.data(), values.data(), values.size(), sizeof(Value),
                              remap.data());
    values = std::move(welded);
  });
}

}  // namespace scanlight
