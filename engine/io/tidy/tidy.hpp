#pragma once

// The layer in front of Assimp. It hands Assimp each file in the one spelling that Assimp reads
// rightly, and refuses a file whose counts and indices its contents can't back, which Assimp would
// crash on, hang on, or fill in with invented faces.

#include <filesystem>
#include <glm/glm.hpp>
#include <map>
#include <scanlight/material.hpp>
#include <string>
#include <vector>

#include "io/draft/warnings.hpp"
#include "io/files/file_finder.hpp"
#include "io/files/paths.hpp"
#include "io/files/read_file.hpp"
#include "io/text/text.hpp"

namespace scanlight {

inline constexpr int max_node_depth = 1000;

/// How a glTF accessor stores its numbers.
struct GltfStorage {
  int component_type = 5126;  ///< 5120 to 5123 are the small integers; 5126 is float.
  bool normalized = false;
};

/// What Assimp would lose of a glTF primitive.
struct GltfPrimitive {
  std::string name;
  std::size_t faces = 0;  ///< 0 if the count can't be checked.
  std::map<std::string, GltfStorage> attributes;
};

/// A model file on its way to Assimp, and what was learnt about it on the way.
struct Source {
  std::filesystem::path path;  ///< The name that Assimp is given. Its extension picks the importer.
  std::string bytes;
  Allowance allow_for;  ///< For each further file that it names.
  FileFinder finder;
  Warnings warnings;
  std::string materials;  ///< The text of an OBJ's material libraries: see joined_mtl_name.
  Recentering recenter;
  std::vector<glm::vec4> face_colors;                    ///< From a PLY; Assimp drops them.
  std::map<std::string, UvTransform> mtl_uv_transforms;  ///< By material name.
  std::map<std::string, GltfPrimitive> gltf_primitives;  ///< By the name Assimp gives its mesh.

  /// Without a warning. Even a texture that isn't drawn is one of the model's files, and this puts
  /// it on record.
  std::optional<FoundFile> find_texture(const std::filesystem::path& folder, std::string_view name);

  /// Finds a file that the model names, with a warning if it is missing or took a guess.
  std::optional<std::filesystem::path> find(std::string_view kind, std::string_view name);
};

/// Reads a file and tidies it as its format needs.
[[nodiscard]] Source read_source(const std::filesystem::path& path, const Allowance& allow_for);

void tidy_obj(Source& source);
void tidy_ply(Source& source);
void tidy_stl(Source& source);
void tidy_gltf(Source& source);

/// OFF is a subset of PLY with a shorter header, and Assimp reads PLY better.
void off_to_ply(Source& source);

/// Returns the tidy text of a material library.
[[nodiscard]] std::string tidy_mtl(Source& source, const std::filesystem::path& path);

/// The name under which Assimp finds all of an OBJ's material libraries, tidied and joined.
inline constexpr std::string_view joined_mtl_name = "joined materials.mtl";

}  // namespace scanlight
