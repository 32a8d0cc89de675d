#pragma once

// Moves a Draft or an Image between two copies of one program. The same code sends and receives, so
// the two can't disagree: `move_bytes(data, size)` writes that memory out, or fills it in.

#include <scanlight/error.hpp>
#include <type_traits>
#include <utility>

#include "io/import/import_scene.hpp"
#include "prepared/attributes.hpp"

namespace scanlight {

template <class MoveBytes>
class Transfer {
 public:
  explicit Transfer(MoveBytes move_bytes) : move_bytes_{std::move(move_bytes)} {}

  template <class... Values>
  void operator()(Values&... values) {
    (transfer(values), ...);
  }

 private:
  template <class T>
  void transfer(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      move_bytes_(&value, sizeof value);
    } else if constexpr (requires { value.resize(0); }) {
      std::size_t size = value.size();
      transfer(size);
      value.resize(size);
      if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
        move_bytes_(value.data(), size * sizeof(typename T::value_type));
      } else {
        for (auto& item : value) transfer(item);
      }
    } else if constexpr (requires { value.fields(*this); }) {
      value.fields(*this);
    } else {
      fields(value);
    }
  }

  // A structured binding stops compiling when a struct gains a field, so none is forgotten.
  void fields(Draft& draft) {
    auto& [images, materials, meshes, placements, rig, warnings, files] = draft;
    (*this)(images, materials, meshes, placements, rig, warnings.list, files);
  }
  void fields(ModelRequest& request) {
    auto& [path, up, contained] = request;
    (*this)(path, up, contained);
  }
  void fields(ModelFiles& files) {
    auto& [found, missing] = files;
    (*this)(found, missing);
  }
  void fields(std::filesystem::path& path) {
    std::filesystem::path::string_type text = path.native();
    transfer(text);
    path = std::move(text);
  }
  void fields(Rig& rig) {
    auto& [nodes, clips, bindings] = rig;
    (*this)(nodes, clips, bindings);
  }
  void fields(Binding& binding) {
    auto& [node, joints] = binding;
    (*this)(node, joints);
  }
  void fields(DraftImage& image) {
    auto& [name, path, file, decoded] = image;
    (*this)(name, path, file, decoded);
  }
  void fields(Image& image) {
    auto& [width, height, pixels] = image;
    (*this)(width, height, pixels);
  }
  void fields(DraftMaterial& material) {
    auto& [numbers, diffuse, specular, emissive, opacity, relief, uv_set, exact] = material;
    (*this)(numbers, diffuse, specular, emissive, opacity, relief, uv_set, exact);
  }
  void fields(DraftMesh& mesh) {
    auto& [parts, material] = mesh;
    (*this)(parts[0], parts[1], parts[2], material);
  }
  void fields(MeshData& data) {
    (*this)(data.indices, data.polygon_sizes, data.primitive, data.name);
    for_each_attribute(data, [&](const auto& /*row*/, auto& values) { (*this)(values); });
  }
  void fields(Placement& placement) {
    auto& [mesh, world_from_mesh, binding] = placement;
    (*this)(mesh, world_from_mesh, binding);
  }
  void fields(Node& node) {
    auto& [name, parent, rest] = node;
    (*this)(name, parent, rest);
  }
  void fields(Clip& clip) {
    auto& [name, seconds, tracks] = clip;
    (*this)(name, seconds, tracks);
  }
  void fields(Track& track) {
    auto& [node, translation, rotation, scale] = track;
    (*this)(node, translation, rotation, scale);
  }

  /// A Material is the exception: it has no maps yet, so only the fields that
  /// import/material.cpp sets are sent.
  void fields(Material& material) {
    (*this)(material.diffuse, material.specular, material.shininess, material.emissive,
            material.unlit, material.two_sided, material.opacity, material.alpha_mode,
            material.alpha_cutoff, material.bump_strength, material.uv_transform);
  }

  MoveBytes move_bytes_;
};

template <class Value>
[[nodiscard]] std::string to_bytes(Value& value) {
  std::string bytes;
  Transfer{[&](const void* data, std::size_t size) {
    bytes.append(static_cast<const char*>(data), size);
  }}(value);
  return bytes;
}

template <class Value>
[[nodiscard]] Value from_bytes(std::string_view bytes) {
  Value value{};
  Transfer{[&](void* data, std::size_t size) {
    if (size > bytes.size()) throw Error{"its reader's answer is cut short"};
    bytes.remove_prefix(bytes.copy(static_cast<char*>(data), size));
  }}(value);
  return value;
}

}  // namespace scanlight
