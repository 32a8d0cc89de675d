// Loading, start to end: get a Draft, prepare its meshes and images in parallel, and place them.

#include <algorithm>
#include <mutex>
#include <scanlight/error.hpp>

#include "io/containment/contained.hpp"
#include "io/files/paths.hpp"
#include "io/import/import_scene.hpp"
#include "support/components.hpp"
#include "support/thread_pool.hpp"
#include "support/validation.hpp"

namespace scanlight {
namespace {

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

/// Some programs write an alpha channel and leave it at zero.
Texture texture_from(Image image) {
  if (std::all_of(image.pixels.begin(), image.pixels.end(),
                  [](Pixel pixel) { return pixel >> 24 == 0; })) {
    for (Pixel& pixel : image.pixels) pixel |= 0xFF000000;
  }
  return {image.width, image.height, image.pixels};
}

/// Makes a draft's textures and meshes. Separate ones can be made on separate threads.
class Preparation {
 public:
  std::vector<Texture> textures;  // empty where an image can't be read
  std::vector<std::array<Mesh, 3>> meshes;
  std::vector<char> has_colors;  // for each mesh

  /// Takes the draft's vertices, and adds to its warnings.
  Preparation(Draft& draft, const LoadOptions& options)
      : textures(draft.images.size()),
        meshes(draft.meshes.size()),
        has_colors(draft.meshes.size()),
        draft_{draft},
        options_{options},
        image_errors_(draft.images.size()),
        progress_{options, static_cast<int>(textures.size() + meshes.size())} {
    // A process for each image would take as long to warm up as to decode it.
    const std::size_t threads = default_thread_count();
    const std::size_t batches =
        options.try_in_child ? std::min(textures.size(), threads) : textures.size();
    const std::size_t tasks = batches + meshes.size();
    ThreadPool{static_cast<int>(std::min(tasks, threads))}.for_each(
        static_cast<int>(tasks), [&](std::size_t task, int) {
          task < batches ? make_textures(task, batches) : make_meshes(task - batches);
        });

    if (!all_finite_)
      draft.warnings.add("faces with a corner that is not a finite number were left out");
    for (const std::string& error : image_errors_) {
      if (!error.empty()) draft.warnings.add(error);
    }
  }

 private:
  /// Decodes images `first`, `first + step` and so on, all in one child process if any is used.
  void make_textures(std::size_t first, std::size_t step) {
    const std::size_t count = (textures.size() - first + step - 1) / step;
    Contained<Image> images{options_.try_in_child, count,
                            [&](std::size_t i, const Allowance& allow_for) {
                              return decode(std::move(draft_.images[first + i * step]), allow_for);
                            }};
    for (std::size_t index = first; index < textures.size(); index += step) {
      const std::string subject = "texture '" + draft_.images[index].name + "' can't be read: ";
      try {
        textures[index] = texture_from(images.next());
      } catch (const ChildFailed& failure) {
        throw Error{subject + failure.what()};
      } catch (const std::runtime_error& error) {
        image_errors_[index] = subject + error.what();
      }
      progress_.step();
    }
  }

  void make_meshes(std::size_t index) {
    DraftMesh& mesh = draft_.meshes[index];
    MeshOptions options = options_.mesh;
    if (!draft_.materials.at(mesh.material).relief.image) options.make_tangents = false;
    for (int kind = 0; kind < 3; ++kind) {
      if (!mesh.parts[kind].colors.empty()) has_colors[index] = 1;
      if (!is_finite_everywhere(mesh.parts[kind])) all_finite_ = false;
      meshes[index][kind] = Mesh{std::move(mesh.parts[kind]), options};
    }
    progress_.step();
  }

  Draft& draft_;
  const LoadOptions& options_;
  std::vector<std::string> image_errors_;
  std::atomic<bool> all_finite_ = true;
  Progress progress_;
};

/// A small file can ask for a great many copies of a mesh.
void check_triangle_count(const Draft& draft) {
  double triangles = 0;
  for (const Placement& placement : draft.placements) {
    const MeshData& polygons = draft.meshes.at(placement.mesh).parts[0];
    triangles += static_cast<double>(polygons.indices.size() - 2 * polygons.polygon_sizes.size());
  }
  require_range("the number of its triangles, counting each copy,", triangles, 0, 1e9);
}

/// Makes an object of each placed mesh, and gives the rig a binding for it.
std::vector<Object> place_parts(Draft& draft, const Preparation& prepared) {
  std::vector<Object> parts;
  for (const Placement& placement : draft.placements) {
    const Material material = finish(draft.materials.at(draft.meshes.at(placement.mesh).material),
                                     prepared.textures, prepared.has_colors[placement.mesh] != 0);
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
  const auto read = [&](std::size_t, const Allowance& allow_for) {
    return import_scene(path, options, allow_for);
  };
  Draft draft = Contained<Draft>{options.try_in_child, 1, read}.next();
  if (options.progress) options.progress(Progress::after_import);

  check_triangle_count(draft);
  std::vector<Object> parts = place_parts(draft, Preparation{draft, options});
  const Bounds bounds = bounds_of(parts);
  if (bounds.empty()) throw Error{"it holds no triangles, lines or points"};
  // A camera has to stand back from it, and still be within a float's range.
  require_range("its largest coordinate", largest_of(glm::max(-bounds.lower, bounds.upper)), 0,
                1e33);
  make_visible(parts, draft.warnings);
  for (std::string& warning : draft.warnings.list) warning.insert(0, to_utf8(path) + ": ");
  return Model{std::move(parts), std::move(draft.warnings.list),
               can_move(draft.rig) ? std::move(draft.rig) : Rig{}, std::move(draft.files)};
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
