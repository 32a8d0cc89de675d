// Loading, start to end: get a Draft, and prepare its meshes and images in parallel.

#include <algorithm>
#include <mutex>
#include <scanlight/error.hpp>

#include "io/containment/contained.hpp"
#include "io/files/paths.hpp"
#include "io/import/import_scene.hpp"
#include "io/preparation.hpp"
#include "support/thread_pool.hpp"

namespace scanlight {
namespace {

using ModelReader = Contained<ModelRequest, Draft, import_scene>;

/// Reports progress from several threads, one at a time.
class Progress {
 public:
  Progress(const LoadOptions& options, std::size_t steps)
      : report_{options.progress}, steps_{steps} {}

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
  std::size_t steps_;
  int done_ = 0;
};

/// Makes textures `first`, `first + step` and so on, all in one child process if any is used.
void make_textures(Preparation& preparation, std::size_t first, std::size_t step, bool in_child,
                   Progress& progress) {
  std::vector<DraftImage> images;
  for (std::size_t index = first; index < preparation.texture_count(); index += step)
    images.push_back(preparation.take_image(index));
  ImageReader reader{in_child, std::move(images)};
  for (std::size_t index = first; index < preparation.texture_count(); index += step) {
    preparation.make_texture(index, [&] { return reader.next(); });
    progress.step();
  }
}

Model load(const std::filesystem::path& path, const LoadOptions& options) {
  if (options.progress) options.progress(0);
  const bool in_child = options.try_in_child;
  Preparation preparation{ModelReader::read_one(in_child, {path, options.up, in_child}),
                          options.mesh};
  if (options.progress) options.progress(Progress::after_import);

  const std::size_t textures = preparation.texture_count(), meshes = preparation.mesh_count();
  Progress progress{options, textures + meshes};
  // A process for each image would take as long to warm up as to decode it.
  const std::size_t threads = default_thread_count();
  const std::size_t batches = in_child ? std::min(textures, threads) : textures;
  ThreadPool{static_cast<int>(std::min(batches + meshes, threads))}.for_each(
      static_cast<int>(batches + meshes), [&](std::size_t task, int) {
        if (task < batches) {
          make_textures(preparation, task, batches, in_child, progress);
        } else {
          preparation.make_mesh(task - batches);
          progress.step();
        }
      });
  return preparation.finish(to_utf8(path));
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
