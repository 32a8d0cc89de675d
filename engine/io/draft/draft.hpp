#pragma once

// A model as plain data: read from its file, but with its meshes not yet prepared nor its images
// decoded. Assimp's part is over by then, so a child process can make a Draft and hand it back.

#include <array>
#include <optional>
#include <scanlight/model.hpp>
#include <string>
#include <utility>
#include <vector>

#include "io/draft/warnings.hpp"
#include "io/files/read_file.hpp"
#include "io/images/codecs.hpp"

namespace scanlight {

/// Exactly one of `path`, `file` and `decoded` holds something.
struct DraftImage {
  std::string name;
  std::string path;  ///< In UTF-8.
  std::string file;  ///< The bytes of an embedded PNG or the like.
  Image decoded;
};

/// Leaves only its name behind.
[[nodiscard]] inline DraftImage take_contents(DraftImage& image) {
  return std::exchange(image, {image.name, "", "", {}});
}

struct MapUse {
  std::optional<std::size_t> image;  ///< Nothing if its file is missing.
  Sampler sampler;
  bool named = false;  ///< The material names an image, whether or not that was found.
};

struct DraftMaterial {
  Material numbers;  ///< Without maps.
  MapUse diffuse, specular, emissive, opacity;
  MapUse relief;        ///< A normal map or a bump map; only its texels tell which.
  unsigned uv_set = 0;  ///< Which of a mesh's sets of texture coordinates its maps use.
  bool exact = false;   ///< From glTF, where every setting means what it says.
};

/// A file's mesh can mix polygons, lines and points, and ours can't: one for each Primitive.
struct DraftMesh {
  std::array<MeshData, 3> parts;
  std::size_t material = 0;
};

/// One appearance of a mesh.
struct Placement {
  std::size_t mesh = 0;
  glm::mat4 world_from_mesh{1};
  Binding binding;
};

struct Draft {
  std::vector<DraftImage> images;
  std::vector<DraftMaterial> materials;
  std::vector<DraftMesh> meshes;
  std::vector<Placement> placements;
  Rig rig;  ///< Without bindings.
  Warnings warnings;
  ModelFiles files;
};

/// Throws Error if they would come to far more texels than their bytes can explain.
void check_embedded_sizes(const std::vector<DraftImage>& images);

/// Throws Error with only the cause.
[[nodiscard]] Image decode(DraftImage image, const Allowance& allow_for);

/// With its maps, and with the exporters' habits that only those reveal put right.
[[nodiscard]] Material finish(const DraftMaterial& draft, const std::vector<Texture>& textures,
                              bool has_vertex_colors);

/// One black or clear part is the author's choice; a whole model is an exporter's mistake.
void make_visible(std::vector<Object>& parts, Warnings& warnings);

/// Beside a texture, modellers ignore the colour and export their default grey, or black.
inline bool is_filler(Color color) {
  return color == Color{color.r} && (color.r == 0 || color.r > 0.55f);
}

}  // namespace scanlight
