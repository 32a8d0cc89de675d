#include "io/files/file_finder.hpp"

#include <array>
#include <charconv>
#include <vector>

#include "io/files/paths.hpp"

namespace scanlight {
namespace {

namespace fs = std::filesystem;

/// glTF names files by URI, in which a space is %20.
std::string percent_decoded(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const bool escaped =
        text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(&text[i + 1], &text[i + 2] + 1, byte, 16).ptr == &text[i + 2] + 1;
    result += escaped ? static_cast<char>(byte) : text[i];
    if (escaped) i += 2;
  }
  return result;
}

std::vector<std::string> components_of(std::string_view name) {
  std::vector<std::string> components;
  while (!name.empty()) {
    const std::string_view component = take_until(name, "/\\");
    if (!component.empty() && component != ".") components.emplace_back(component);
  }
  return components;
}

/// Such as "/", or on Windows "C:/"; empty for a relative name. Another machine's share counts as
/// relative, so that opening a model never sends the user's credentials there.
fs::path root_of(std::string_view name) {
  const bool has_drive = name.size() > 2 && name[1] == ':';
  const fs::path start = from_utf8(name.substr(0, has_drive ? 3 : 1));
  return start.has_root_directory() ? start.root_path() : "";
}

/// Keeps each "..", which `lexically_normal` would get wrong after a symbolic link.
fs::path absolute_path(const fs::path& path) {
  std::error_code ignored;
  fs::path result;
  for (const fs::path& component : fs::absolute(path, ignored)) {
    if (component != ".") result /= component;
  }
  return result;
}

}  // namespace

const FileFinder::Listing& FileFinder::listing_of(const Path& folder) {
  const auto [known, is_new] = listings_.try_emplace(folder);
  if (is_new) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator{folder, ignored})
      known->second.emplace(lower_case(to_utf8(entry.path().filename())), entry.path());
  }
  return known->second;
}

/// As it is spelled or, failing that, in any letter case.
std::optional<fs::path> FileFinder::entry_in(const Path& folder, const std::string& name) {
  Path as_spelled = folder / from_utf8(name);
  if (missing_.contains(as_spelled)) return std::nullopt;
  std::error_code ignored;
  if (fs::exists(as_spelled, ignored)) return as_spelled;
  const Listing& listing = listing_of(folder);
  const auto entry = listing.find(lower_case(name));
  if (entry != listing.end() && fs::exists(entry->second, ignored)) return entry->second;
  missing_.insert(as_spelled);
  files_.missing.push_back(absolute_path(as_spelled));
  return std::nullopt;
}

/// Follows a path's components down from a folder to an ordinary file.
std::optional<fs::path> FileFinder::follow(Path place, Components components) {
  for (const std::string& component : components) {
    std::optional<Path> next = entry_in(place, component);
    if (!next) return std::nullopt;
    place = std::move(*next);
  }
  std::error_code ignored;
  if (!fs::is_regular_file(place, ignored)) return std::nullopt;
  record(place);
  return place;
}

/// A model that was moved keeps the end of its paths, or has its images in one of the usual places.
std::optional<fs::path> FileFinder::look_nearby(const Path& folder, Components components) {
  for (std::size_t skipped = 0; skipped < components.size(); ++skipped) {
    if (auto found = follow(folder, components.subspan(skipped))) return found;
  }
  for (const Path& parent : {folder, folder / ".."}) {
    for (const char* place : {"textures", "texture", "tex", "maps", "images", "materials"}) {
      if (auto found = follow(parent, std::array{std::string{place}, components.back()}))
        return found;
    }
    if (auto found = follow(parent, components.last(1))) return found;
  }
  return std::nullopt;
}

void FileFinder::record(const Path& path) {
  const Path absolute = absolute_path(path);
  if (found_.insert(absolute).second) files_.found.push_back(absolute);
}

std::optional<FoundFile> FileFinder::find(const Path& folder, std::string_view name) {
  name = trim(name, " \t\r\n\"'");
  if (name.starts_with("file://")) name.remove_prefix(7);
  const fs::path start = folder.empty() ? "." : folder;
  std::vector<std::vector<std::string>> spellings{components_of(name),
                                                  components_of(percent_decoded(name))};
  if (spellings[0].empty() || spellings[1].empty()) return std::nullopt;
  if (spellings[0] == spellings[1]) spellings.pop_back();

  // Blender starts a relative path with two slashes.
  const fs::path root = name.starts_with("//") ? "" : root_of(name);
  const std::size_t in_root = root.has_root_name() ? 1 : 0;  // the drive
  for (const Components components : spellings) {
    if (auto found = follow(root.empty() ? start : root, components.subspan(in_root)))
      return FoundFile{*found, false};
  }
  for (const auto& components : spellings) {
    if (auto found = look_nearby(start, components)) return FoundFile{*found, true};
  }
  return std::nullopt;
}

}  // namespace scanlight
