#include "io/tidy/tidy.hpp"

#include <algorithm>

namespace scanlight {
namespace {

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

/// A download link often gives one of these in place of the model.
void refuse_placeholders(std::string_view bytes) {
  const std::string start = lower_case(trim(bytes.substr(0, 200), " \t\r\n\xEF\xBB\xBF"));
  if (bytes.empty()) throw Error{"the file is empty"};
  if (start.starts_with("<!doctype html") || start.starts_with("<html")) {
    throw Error{"it is a web page, not a model; download the raw file"};
  }
  if (start.starts_with("version https://git-lfs"))
    throw Error{"it is a Git LFS pointer, not a model; run 'git lfs pull'"};
}

}  // namespace

std::optional<FoundFile> Source::find_texture(const std::filesystem::path& folder,
                                              std::string_view name) {
  std::optional<FoundFile> found = finder.find(folder, name);
  // Textures are often converted without the model being told.
  for (const char* extension : {".png", ".jpg", ".jpeg", ".tga", ".bmp"}) {
    if (found) break;
    found = finder.find(folder, std::string{name.substr(0, name.rfind('.'))} + extension);
    if (found) found->guessed = true;
  }
  return found;
}

std::optional<std::filesystem::path> Source::find(std::string_view kind, std::string_view name) {
  const std::filesystem::path folder = path.parent_path();
  const std::optional<FoundFile> found =
      kind == "texture" ? find_texture(folder, name) : finder.find(folder, name);
  const std::string subject = std::string{kind} + " '" + std::string{name} + "'";
  if (!found) {
    warnings.add(subject + " is missing");
    return std::nullopt;
  }
  if (found->guessed)
    warnings.add(subject + " is not there; using '" + to_utf8(found->path.lexically_normal()) +
                 "'");
  return found->path;
}

Source read_source(const std::filesystem::path& path, const Allowance& allow_for) {
  Source source;
  source.path = path;
  source.allow_for = allow_for;
  source.bytes = read_file(path, allow_for);
  source.finder.record(path);
  refuse_placeholders(source.bytes);

  const std::string extension = extension_of(path);
  if (extension == ".obj") {
    tidy_obj(source);
  } else if (extension == ".stl") {
    tidy_stl(source);
  } else if (is_one_of(extension, {".gltf", ".glb", ".vrm"})) {
    tidy_gltf(source);
  } else if (extension == ".off" || source.bytes.starts_with("OFF")) {
    off_to_ply(source);
    tidy_ply(source);
  } else if (extension == ".ply" || source.bytes.starts_with("ply")) {
    tidy_ply(source);
  } else if (is_one_of(extension, {".dae", ".ase", ".ac", ".dxf", ".x3d", ".smd", ".nff", ".raw",
                                   ".md5mesh", ".ogex"})) {
    source.bytes = decode_text(std::move(source.bytes));
  }
  return source;
}

}  // namespace scanlight
