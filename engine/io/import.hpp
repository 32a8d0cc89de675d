#pragma once

// From Assimp's scene to ours.

#include <assimp/scene.h>

#include <array>
#include <map>
#include <scanlight/io.hpp>
#include <string>

#include "io/tidy.hpp"

namespace scanlight {

/// An Assimp scene, and the file that it came from.
struct Import {
  const aiScene& scene;
  Source& source;
  bool gltf;  ///< Version 2, where colours are linear and every setting means what it says.
};

/// The images that a model's materials name. Each is decoded once.
class ImageSet {
 public:
  /// Nothing if the file is missing.
  std::optional<std::size_t> request(const Import& import, const std::string& name);

  [[nodiscard]] int size() const { return static_cast<int>(images_.size()); }

  /// Separate images can be decoded on separate threads.
  void decode(int index);

  /// Empty, with a warning, if the image could not be decoded.
  [[nodiscard]] Texture texture(Source& source, std::size_t index) const;

 private:
  struct Entry {
    std::string name;
    const aiTexture* embedded;
    std::filesystem::path path;
    Texture texture;
    std::string error;
  };
  std::vector<Entry> images_;
  std::map<std::string, std::optional<std::size_t>> by_name_;
};

/// A material, in two steps: before its images are decoded, and after.
class ImportedMaterial {
 public:
  ImportedMaterial(const Import& import, const aiMaterial& material, ImageSet& images);

  [[nodiscard]] Material finish(const Import& import, const ImageSet& images,
                                bool has_vertex_colors) const;

  /// Which of a mesh's sets of texture coordinates its maps use.
  [[nodiscard]] unsigned uv_set() const { return uv_set_; }
  [[nodiscard]] bool has_relief() const { return relief_.image.has_value(); }

 private:
  struct MapUse {
    std::optional<std::size_t> image;
    Sampler sampler;
    bool named = false;
  };

  MapUse request_map(const Import& import, const aiMaterial& material, ImageSet& images,
                     std::initializer_list<aiTextureType> types);

  Material material_;
  bool is_stand_in_ = false;
  unsigned uv_set_ = 0;
  bool placed_ = false;  // a map has set uv_set_ and the UV transform
  MapUse diffuse_, specular_, emissive_, opacity_, relief_;
};

/// Each node's transform to the file's own space.
using NodeTransforms = std::map<std::string, glm::dmat4>;

[[nodiscard]] glm::dmat4 to_glm(const aiMatrix4x4& matrix);

/// An Assimp mesh can mix polygons, lines and points, and ours can't: one for each Primitive.
/// A mesh with bones comes out in its resting pose, in the file's space rather than its node's.
[[nodiscard]] std::array<MeshData, 3> import_mesh(const Import& import, const aiMesh& mesh,
                                                  unsigned uv_set, const NodeTransforms& nodes);

}  // namespace scanlight
