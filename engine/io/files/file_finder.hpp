#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <scanlight/model.hpp>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace scanlight {

struct FoundFile {
  std::filesystem::path path;
  bool guessed;  ///< It is not in the place that was named, or not of that type.
};

/// Finds the files that one model names, however its author's machine spelled their paths, and
/// keeps a record of them. It lists a folder only once, however many names are missing from it.
class FileFinder {
 public:
  /// `folder` is where a relative name starts from.
  std::optional<FoundFile> find(const std::filesystem::path& folder, std::string_view name);

  /// Adds a file to the record without a search.
  void record(const std::filesystem::path& path);

  [[nodiscard]] const ModelFiles& files() const { return files_; }

 private:
  using Path = std::filesystem::path;
  using Components = std::span<const std::string>;
  using Listing = std::map<std::string, Path>;  ///< A folder's entries, by name in lower case.

  const Listing& listing_of(const Path& folder);
  std::optional<Path> entry_in(const Path& folder, const std::string& name);
  std::optional<Path> follow(Path place, Components components);
  std::optional<Path> look_nearby(const Path& folder, Components components);

  std::map<Path, Listing> listings_;
  std::set<Path> found_, missing_;  // to record each path once
  ModelFiles files_;
};

}  // namespace scanlight
