#pragma once

// From Assimp's scene to a Draft.

#include <assimp/scene.h>

#include <array>
#include <map>
#include <string>

#include "io/draft/draft.hpp"
#include "io/tidy/tidy.hpp"

namespace scanlight {

/// An Assimp scene, and the file that it came from.
struct Import {
  const aiScene& scene;
  Source& source;
  bool gltf;  ///< Version 2, where colours are linear and every setting means what it says.
};

/// Converts materials, and lists each image that they name once.
class MaterialImporter {
 public:
  MaterialImporter(const Import& import, std::vector<DraftImage>& images)
      : import_{import}, images_{images} {}

  [[nodiscard]] DraftMaterial convert(const aiMaterial& material);

 private:
  std::optional<std::size_t> image_named(const std::string& name);

  const Import& import_;
  std::vector<DraftImage>& images_;
  std::map<std::string, std::optional<std::size_t>> by_name_;
  std::map<std::pair<const aiTexture*, std::string>, std::size_t> by_place_;
};

[[nodiscard]] glm::dmat4 to_glm(const aiMatrix4x4& matrix);

/// Its joints are its bones in order, and then one more for the vertices that have none.
[[nodiscard]] std::array<MeshData, 3> import_mesh(const Import& import, const aiMesh& mesh,
                                                  unsigned uv_set);

/// Fills in the draft's placements and rig.
void import_hierarchy(const aiScene& scene, const glm::dmat4& world_from_file, Draft& draft);

}  // namespace scanlight
