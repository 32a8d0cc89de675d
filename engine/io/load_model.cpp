// From a Draft to a Model: its meshes are prepared and its images decoded, in parallel.

#include <algorithm>
#include <mutex>
#include <scanlight/error.hpp>

#include "io/child_process.hpp"
#include "io/import_scene.hpp"
#include "support/components.hpp"
#include "support/thread_pool.hpp"
#include "support/validation.hpp"

namespace scanlight {
namespace {

/// One black or clear part is the author's choice; a whole model is an exporter's mistake.
void make_visible(std::vector<Object>& parts, Warnings& warnings) {
  if (std::all_of(parts.begin(), parts.end(), [](const Object& part) {
        return part.material.opacity == 0 && part.material.alpha_mode != AlphaMode::opaque;
      })) {
    warnings.add("every material is fully transparent, so they are shown opaque");
    for (Object& part : parts) part.material.opacity = 1;
  }
  if (std::all_of(parts.begin(), parts.end(), [](const Object& part) {
        return largest_of(part.material.diffuse + part.material.emissive) < 0.01f;
      })) {
    warnings.add("every material is black, so they are shown grey");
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

struct Prepared {
  std::vector<DecodedImage> images;
  std::vector<std::array<Mesh, 3>> meshes;
  std::vector<char> has_colors;  // for each mesh
};

/// Takes the draft's images and vertices.
Prepared prepare(Draft& draft, const LoadOptions& options) {
  Prepared prepared{std::vector<DecodedImage>(draft.images.size()),
                    std::vector<std::array<Mesh, 3>>(draft.meshes.size()),
                    std::vector<char>(draft.meshes.size())};
  std::atomic<bool> all_finite = true;
  const auto prepare_mesh = [&](std::size_t index) {
    DraftMesh& mesh = draft.meshes[index];
    MeshOptions mesh_options = options.mesh;
    if (!draft.materials.at(mesh.material).relief.image) mesh_options.make_tangents = false;
    for (int kind = 0; kind < 3; ++kind) {
      if (!mesh.parts[kind].colors.empty()) prepared.has_colors[index] = 1;
      if (!is_finite_everywhere(mesh.parts[kind])) all_finite = false;
      prepared.meshes[index][kind] = Mesh{std::move(mesh.parts[kind]), mesh_options};
    }
  };

  const std::size_t images = draft.images.size();
  const int tasks = static_cast<int>(images + draft.meshes.size());
  Progress progress{options, tasks};
  ThreadPool{std::clamp(tasks, 1, default_thread_count())}.for_each(
      tasks, [&](std::size_t task, int) {
        if (task < images) {
          prepared.images[task] = decode(std::move(draft.images[task]));
        } else {
          prepare_mesh(task - images);
        }
        progress.step();
      });

  if (!all_finite)
    draft.warnings.add("faces with a corner that is not a finite number were left out");
  for (const DecodedImage& image : prepared.images) {
    if (!image.texture) draft.warnings.add(image.error);
  }
  return prepared;
}

/// A small file can ask for a great many copies of a mesh.
void check_amount(const Draft& draft) {
  double triangles = 0;
  for (const Placement& placement : draft.placements) {
    const MeshData& polygons = draft.meshes.at(placement.mesh).parts[0];
    triangles += static_cast<double>(polygons.indices.size() - 2 * polygons.polygon_sizes.size());
  }
  require_range("the number of its triangles, counting each copy,", triangles, 0, 1e9);
}

/// Also gives the rig a binding for each.
std::vector<Object> place_parts(Draft& draft, const Prepared& prepared) {
  std::vector<Object> parts;
  for (const Placement& placement : draft.placements) {
    const Material material = finish(draft.materials.at(draft.meshes.at(placement.mesh).material),
                                     prepared.images, prepared.has_colors[placement.mesh] != 0);
    for (const Mesh& mesh : prepared.meshes[placement.mesh]) {
      if (mesh.prepared() == nullptr) continue;
      parts.push_back({mesh, material, placement.world_from_mesh});
      draft.rig.bindings.push_back(placement.binding);
    }
  }
  return parts;
}

Model load(const std::filesystem::path& path, const LoadOptions& options) {
  if (options.progress) options.progress(0);
  const auto read = [&](const Allowance& allow_for) {
    return import_scene(path, options.up, allow_for);
  };
  Draft draft = options.try_in_child ? read_in_child(read) : read({});
  if (options.progress) options.progress(Progress::after_import);

  check_amount(draft);
  check_embedded_sizes(draft.images);
  std::vector<Object> parts = place_parts(draft, prepare(draft, options));
  if (bounds_of(parts).empty()) throw Error{"it holds no triangles, lines or points"};
  make_visible(parts, draft.warnings);
  for (std::string& warning : draft.warnings.list) warning.insert(0, to_utf8(path) + ": ");
  return Model{std::move(parts), std::move(draft.warnings.list),
               can_move(draft.rig) ? std::move(draft.rig) : Rig{}};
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
