#include "io/import/import_scene.hpp"

#include <assimp/config.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "io/import/fragile_formats.hpp"
#include "io/import/import.hpp"
#include "io/import/source_files.hpp"

namespace scanlight {
namespace {

/// The rotation that turns an axis into +Y.
glm::dmat4 upright(UpAxis up) {
  switch (up) {
    case UpAxis::x: return glm::dmat3{0, 1, 0, -1, 0, 0, 0, 0, 1};
    case UpAxis::minus_x: return glm::dmat3{0, -1, 0, 1, 0, 0, 0, 0, 1};
    case UpAxis::z: return glm::dmat3{1, 0, 0, 0, 0, -1, 0, 1, 0};
    case UpAxis::minus_z: return glm::dmat3{1, 0, 0, 0, 0, 1, 0, -1, 0};
    case UpAxis::minus_y: return glm::dmat3{-1, 0, 0, 0, -1, 0, 0, 0, 1};
    default: return glm::dmat4{1};
  }
}

/// The turn that Assimp has still to make, or has to take back for the user's own choice.
glm::dmat4 world_from_file(const Import& import, UpAxis up) {
  const glm::dmat3 root{to_glm(import.scene.mRootNode->mTransformation)};
  const bool stood_up = !import.gltf && glm::dot(root[2], {0, 1, 0}) > 0.999 * glm::length(root[2]);
  if (up != UpAxis::automatic)
    return stood_up ? upright(up) * upright(UpAxis::minus_z) : upright(up);

  const std::string extension = extension_of(import.source.path);
  if (extension == ".3mf" || extension == ".amf") return upright(UpAxis::z);
  int axis = 1, sign = 1;
  if (const aiMetadata* metadata = import.scene.mMetaData; metadata != nullptr && !stood_up) {
    metadata->Get("UpAxis", axis);
    metadata->Get("UpAxisSign", sign);
  }
  return upright(static_cast<UpAxis>(static_cast<int>(sign < 0 ? UpAxis::minus_x : UpAxis::x) +
                                     std::clamp(axis, 0, 2)));
}

/// Converts each mesh, and the materials that the meshes use.
void import_meshes(const Import& import, Draft& draft) {
  const aiScene& scene = import.scene;
  const aiMaterial blank;
  MaterialImporter materials{import, draft.images};
  std::map<unsigned, std::size_t> place_of_material;
  for (const aiMesh* mesh : std::span{scene.mMeshes, scene.mNumMeshes}) {
    const unsigned index = mesh->mMaterialIndex;
    const auto [place, is_new] = place_of_material.try_emplace(index, draft.materials.size());
    if (is_new)
      draft.materials.push_back(
          materials.convert(index < scene.mNumMaterials ? *scene.mMaterials[index] : blank));
    draft.meshes.push_back(
        {import_mesh(import, *mesh, draft.materials[place->second].uv_set), place->second});
  }
}

/// A texture that isn't drawn, such as an occlusion map, is still one of the model's files.
void record_texture_files(const Import& import) {
  const aiScene& scene = import.scene;
  for (const aiMaterial* material : std::span{scene.mMaterials, scene.mNumMaterials}) {
    for (const aiMaterialProperty* property :
         std::span{material->mProperties, material->mNumProperties}) {
      aiString name;
      if (property->mKey == aiString{_AI_MATKEY_TEXTURE_BASE} &&
          material->Get(AI_MATKEY_TEXTURE(property->mSemantic, property->mIndex), name) ==
              AI_SUCCESS &&
          scene.GetEmbeddedTexture(name.C_Str()) == nullptr)
        import.source.find_texture(import.source.path.parent_path(), name.C_Str());
    }
  }
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): as Contained calls it
Draft import_scene(ModelRequest request, const Allowance& allow_for) {
  Source source = read_source(request.path, allow_for);

  // No post-processing: Assimp's own welding, normals and triangulation each spoil some models.
  Assimp::Importer importer;
  importer.SetIOHandler(new SourceFiles{source});
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  if (!request.contained) refuse_fragile_format(importer, source);
  const aiScene* scene = importer.ReadFile(to_utf8(source.path), 0);
  if (scene == nullptr || scene->mRootNode == nullptr) {
    const std::string cause{trim(importer.GetErrorString(), " \n.")};
    const bool dropped_every_face =
        !source.gltf_primitives.empty() && cause.ends_with("has no faces");
    throw Error{dropped_every_face ? "a mesh's faces refer to vertices that aren't there" : cause};
  }

  const Import import{*scene, source, !source.gltf_primitives.empty()};
  Draft draft;
  import_hierarchy(
      *scene,
      glm::translate(world_from_file(import, request.up), glm::dvec3{source.recenter.origin()}),
      draft);
  import_meshes(import, draft);
  check_embedded_sizes(draft.images);
  record_texture_files(import);
  draft.warnings = std::move(source.warnings);
  draft.files = source.finder.files();
  // Only a contained reader has an allowance. It is about to exit, and need not free each face
  // first.
  if (allow_for) importer.GetOrphanedScene();
  return draft;
}

}  // namespace scanlight
