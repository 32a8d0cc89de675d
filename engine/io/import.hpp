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

[[nodiscard]] glm::dmat4 to_glm(const aiMatrix4x4& matrix);

/// An Assimp mesh can mix polygons, lines and points, and ours can't: one for each Primitive.
/// Its joints are its bones in order, and then one more for the vertices that have none.
[[nodiscard]] std::array<MeshData, 3> import_mesh(const Import& import, const aiMesh& mesh,
                                                  unsigned uv_set);

/// One appearance of a mesh.
struct Placement {
  unsigned mesh;
  int node;
  glm::dmat4 world_from_mesh;
};

struct Hierarchy {
  std::vector<Placement> placements;
  Rig rig;  ///< Without bindings.
  std::map<std::string, int> node_by_name;
};

[[nodiscard]] Hierarchy import_hierarchy(const Import& import, const glm::dmat4& world_from_file);
[[nodiscard]] Binding binding_of(const Hierarchy& hierarchy, const Placement& placement,
                                 const aiMesh& mesh);

}  // namespace scanlight
