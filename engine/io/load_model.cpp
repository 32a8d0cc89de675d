#include <assimp/config.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <mutex>

#include "io/import.hpp"
#include "io/source_files.hpp"
#include "io/trial.hpp"
#include "scene/components.hpp"
#include "tiled/thread_pool.hpp"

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

/// One black or clear part is the author's choice; a whole model is an exporter's mistake.
void make_visible(std::vector<Object>& parts, Source& source) {
  if (std::all_of(parts.begin(), parts.end(), [](const Object& part) {
        return part.material.opacity == 0 && part.material.alpha_mode != AlphaMode::opaque;
      })) {
    source.warn("every material is fully transparent, so they are shown opaque");
    for (Object& part : parts) part.material.opacity = 1;
  }
  if (std::all_of(parts.begin(), parts.end(), [](const Object& part) {
        return largest_of(part.material.diffuse + part.material.emissive) < 0.01f;
      })) {
    source.warn("every material is black, so they are shown grey");
    for (Object& part : parts) part.material.diffuse = Material{}.diffuse;
  }
}

/// Reports progress from several threads, one at a time.
class Progress {
 public:
  Progress(const LoadOptions& options, int steps) : report_{options.progress}, steps_{steps} {}

  static constexpr float after_import = 0.4f;

  void step() {
    const std::lock_guard lock{mutex_};
    if (report_)
      report_(
          glm::mix(after_import, 1.0f, static_cast<float>(++done_) / static_cast<float>(steps_)));
  }

 private:
  const std::function<void(float)>& report_;
  std::mutex mutex_;
  int steps_;
  int done_ = 0;
};

bool is_finite_everywhere(const MeshData& data) {
  return std::all_of(data.positions.begin(), data.positions.end(), is_finite<3, float>);
}

bool can_move(const Rig& rig) {
  return !rig.clips.empty() ||
         std::any_of(rig.bindings.begin(), rig.bindings.end(),
                     [](const Binding& binding) { return !binding.joints.empty(); });
}

/// Those that some mesh uses, by their number.
std::map<unsigned, ImportedMaterial> import_materials(const Import& import, ImageSet& images) {
  static const aiMaterial blank;
  const aiScene& scene = import.scene;
  std::map<unsigned, ImportedMaterial> materials;
  for (const aiMesh* mesh : std::span{scene.mMeshes, scene.mNumMeshes}) {
    const unsigned index = mesh->mMaterialIndex;
    materials.try_emplace(index, import,
                          index < scene.mNumMaterials ? *scene.mMaterials[index] : blank, images);
  }
  return materials;
}

/// Leaves the rig empty if nothing in the model moves.
std::vector<Object> import_parts(const Import& import, const LoadOptions& options, Rig& rig) {
  const aiScene& scene = import.scene;
  Hierarchy hierarchy =
      import_hierarchy(import, glm::translate(world_from_file(import, options.up),
                                              glm::dvec3{import.source.recenter.origin()}));

  ImageSet images;
  std::map<unsigned, ImportedMaterial> materials = import_materials(import, images);

  std::vector<std::array<Mesh, 3>> meshes(scene.mNumMeshes);
  std::vector<char> has_colors(scene.mNumMeshes);
  std::atomic<bool> all_finite = true;
  const int tasks = static_cast<int>(meshes.size()) + images.size();
  Progress progress{options, tasks};
  ThreadPool{std::clamp(tasks, 1, default_thread_count())}.for_each(tasks, [&](int task, int) {
    if (task < images.size()) {
      images.decode(task);
    } else {
      const int index = task - images.size();
      const ImportedMaterial& material = materials.at(scene.mMeshes[index]->mMaterialIndex);
      MeshOptions mesh_options = options.mesh;
      mesh_options.make_tangents = mesh_options.make_tangents && material.has_relief();
      std::array<MeshData, 3> data = import_mesh(import, *scene.mMeshes[index], material.uv_set());
      for (int kind = 0; kind < 3; ++kind) {
        if (!data[kind].colors.empty()) has_colors[index] = 1;
        if (!is_finite_everywhere(data[kind])) all_finite = false;
        meshes[index][kind] = Mesh{std::move(data[kind]), mesh_options};
      }
    }
    progress.step();
  });

  if (!all_finite)
    import.source.warn("faces with a corner that is not a finite number were left out");

  std::vector<Object> parts;

  for (const Placement& placement : hierarchy.placements) {
    const aiMesh& original = *scene.mMeshes[placement.mesh];
    const Material material = materials.at(original.mMaterialIndex)
                                  .finish(import, images, has_colors[placement.mesh] != 0);
    for (const Mesh& mesh : meshes[placement.mesh]) {
      if (mesh.prepared() == nullptr) continue;
      parts.push_back({mesh, material, placement.world_from_mesh});
      hierarchy.rig.bindings.push_back(binding_of(hierarchy, placement, original));
    }
  }
  if (can_move(hierarchy.rig)) rig = std::move(hierarchy.rig);
  return parts;
}

Model load(const std::filesystem::path& path, const LoadOptions& options) {
  if (options.progress) options.progress(0);
  Source source = read_source(path);
  if (options.progress) options.progress(Progress::after_import / 4);

  // No post-processing: Assimp's own welding, normals and triangulation each spoil some models.
  Assimp::Importer importer;
  importer.SetIOHandler(new SourceFiles{source});
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const auto read = [&] { return importer.ReadFile(to_utf8(source.path), 0); };
  if (options.try_in_child && !source.checked) {
    try_in_child(source.bytes.size(), [&] {
      read();
      importer.FreeScene();
    });
  }
  const aiScene* scene = read();
  if (scene == nullptr || scene->mRootNode == nullptr) {
    const std::string cause{trim(importer.GetErrorString(), " \n.")};
    const bool dropped_every_face =
        !source.gltf_primitives.empty() && cause.ends_with("has no faces");
    throw Error{dropped_every_face ? "a mesh's faces refer to vertices that aren't there" : cause};
  }

  Rig rig;
  std::vector<Object> parts =
      import_parts({*scene, source, !source.gltf_primitives.empty()}, options, rig);
  if (bounds_of(parts).empty()) throw Error{"it holds no triangles, lines or points"};
  make_visible(parts, source);
  for (std::string& warning : source.warnings) warning.insert(0, to_utf8(path) + ": ");
  return Model{std::move(parts), std::move(source.warnings), std::move(rig)};
}

}  // namespace

Model load_model(const std::filesystem::path& path, const LoadOptions& options) {
  try {
    return load(path, options);
  } catch (const std::runtime_error& error) {
    throw Error{"can't load " + to_utf8(path) + ": " + error.what()};
  }
}

}  // namespace scanlight
