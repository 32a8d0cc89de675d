#include "settings/model_choice.hpp"

#include <algorithm>
#include <array>
#include <scanlight/error.hpp>
#include <tuple>

#include "io/files/paths.hpp"

namespace viewer {
namespace {

namespace fs = std::filesystem;
namespace sl = scanlight;

/// The best first.
constexpr std::array model_extensions{
    ".glb", ".gltf", ".vrm", ".fbx", ".dae", ".obj",  ".3mf",     ".ply", ".stl", ".off",
    ".3ds", ".amf",  ".lwo", ".x3d", ".x",   ".ms3d", ".md5mesh", ".md2", ".md3", ".smd",
    ".b3d", ".iqm",  ".ac",  ".ase", ".dxf", ".ifc",  ".blend",   ".zip"};

std::ptrdiff_t rank_of(const fs::path& path) {
  return std::ranges::find(model_extensions, sl::extension_of(path)) - model_extensions.begin();
}

void add_models_under(const fs::path& folder, std::vector<fs::path>& models) {
  constexpr int most_entries = 50000;
  int entries = 0;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator{folder, fs::directory_options::skip_permission_denied}) {
    if (++entries > most_entries)
      throw sl::Error{"that folder holds more than 50,000 files; open the model's own folder"};
    if (looks_like_model(entry.path()) && !entry.is_directory()) models.push_back(entry.path());
  }
}

}  // namespace

bool is_zip(const fs::path& path) { return sl::extension_of(path) == ".zip"; }

bool looks_like_model(const fs::path& path) {
  // macOS keeps what it knows about a.obj in a file called ._a.obj.
  return rank_of(path) < std::ssize(model_extensions) &&
         !sl::to_utf8(path.filename()).starts_with("._");
}

ModelChoice choose_model(std::span<const fs::path> paths) {
  std::vector<fs::path> models;
  std::error_code ignored;
  for (const fs::path& path : paths) {
    if (fs::is_directory(path, ignored)) {
      add_models_under(path, models);
    } else if (paths.size() == 1 || looks_like_model(path)) {
      models.push_back(path);
    }
  }
  if (models.empty())
    throw sl::Error{"none of those files is a model, such as a .glb, .gltf, .obj, .fbx or .stl"};

  const fs::path best = std::ranges::min(models, {}, [](const fs::path& path) {
    return std::tuple{rank_of(path), std::distance(path.begin(), path.end()), path};
  });
  if (models.size() == 1) return {best, {}};
  return {best,
          {"there are " + std::to_string(models.size()) + " models to choose from; this is " +
           sl::to_utf8(best.filename())}};
}

}  // namespace viewer
