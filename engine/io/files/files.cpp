#include "io/files/files.hpp"

#include <cerrno>
#include <charconv>
#include <fstream>
#include <random>
#include <scanlight/error.hpp>
#include <vector>

#include "io/text/text.hpp"

namespace scanlight {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_file_size = std::uintmax_t{8} << 30;

[[noreturn]] void throw_errno() { throw Error{std::generic_category().message(errno)}; }

void write_bytes(const fs::path& path, std::string_view bytes) {
  std::ofstream file{path, std::ios::binary};
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  if (file) file.close();
  if (!file) throw_errno();
}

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

/// Follows components down from a folder, in any letter case.
std::optional<fs::path> follow(fs::path place, std::span<const std::string> components) {
  std::error_code ignored;
  for (const std::string& component : components) {
    fs::path next = place / from_utf8(component);
    if (!fs::exists(next, ignored)) {
      const std::string wanted = lower_case(component);
      for (const fs::directory_entry& entry : fs::directory_iterator{place, ignored}) {
        if (lower_case(to_utf8(entry.path().filename())) == wanted) next = entry.path();
      }
    }
    place = next;
  }
  return fs::is_regular_file(place, ignored) ? std::optional{place} : std::nullopt;
}

/// A model that was moved keeps the end of its paths, or has its images in one of the usual places.
std::optional<fs::path> look_nearby(const fs::path& folder,
                                    std::span<const std::string> components) {
  for (std::size_t skipped = 0; skipped < components.size(); ++skipped) {
    if (auto found = follow(folder, components.subspan(skipped))) return found;
  }
  for (const fs::path& parent : {folder, folder / ".."}) {
    for (const char* place : {"textures", "texture", "tex", "maps", "images", "materials", "."}) {
      if (auto found = follow(parent, std::array{std::string{place}, components.back()}))
        return found;
    }
  }
  return std::nullopt;
}

}  // namespace

std::string read_file(const fs::path& path, const Allowance& allow_for) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) throw Error{error.message()};
  if (!fs::is_regular_file(status))
    throw Error{fs::is_directory(status) ? "it is a folder" : "it is not an ordinary file"};
  const std::uintmax_t size = fs::file_size(path, error);
  if (size > max_file_size) throw Error{"it is larger than the limit of 8 GiB"};
  if (allow_for) allow_for(size);

  std::ifstream file{path, std::ios::binary};
  if (!file) throw_errno();
  std::string bytes(size, '\0');
  file.read(bytes.data(), static_cast<std::streamsize>(size));
  bytes.resize(file.gcount());
  return bytes;
}

void replace_file(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    write_bytes(path, bytes);
    return;
  }

  fs::path target = path;
  for (int hops = 0; hops < 40 && fs::is_symlink(target, error); ++hops)
    target = target.parent_path() / fs::read_symlink(target, error);
  // A rename would go through even if the file is read-only.
  if (fs::exists(status) && !std::ofstream{target, std::ios::app}) throw_errno();
  const fs::path temporary =
      target.parent_path() / (".scanlight-" + std::to_string(std::random_device{}()) + ".tmp");
  try {
    write_bytes(temporary, bytes);
    if (fs::exists(status)) fs::permissions(temporary, status.permissions(), error);
    fs::rename(temporary, target, error);
    if (error) throw Error{error.message()};
  } catch (...) {
    fs::remove(temporary, error);
    throw;
  }
}

std::string to_utf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

fs::path from_utf8(std::string_view text) { return std::u8string{text.begin(), text.end()}; }

std::string extension_of(const fs::path& path) { return lower_case(to_utf8(path.extension())); }

std::optional<FoundFile> find_file(const fs::path& folder, std::string_view name) {
  name = trim(name, " \t\r\n\"'");
  if (name.starts_with("file://")) name.remove_prefix(7);
  const fs::path start = folder.empty() ? "." : folder;
  std::array spellings{components_of(name), components_of(percent_decoded(name))};
  if (spellings[0].empty() || spellings[1].empty()) return std::nullopt;

  // Blender starts a relative path with two slashes.
  const fs::path root = name.starts_with("//") ? "" : from_utf8(name).root_directory();
  for (const auto& components : spellings) {
    if (auto found = follow(root.empty() ? start : root, components))
      return FoundFile{*found, false};
  }
  for (const auto& components : spellings) {
    if (auto found = look_nearby(start, components)) return FoundFile{*found, true};
  }
  return std::nullopt;
}

}  // namespace scanlight
