#pragma once

// Which of many files is the model: people open a whole download, textures and all.

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace viewer {

[[nodiscard]] bool is_zip(const std::filesystem::path& path);

/// Whether its name is that of a model in a well-known format, or of a zip.
[[nodiscard]] bool looks_like_model(const std::filesystem::path& path);

struct ModelChoice {
  std::filesystem::path path;      ///< It may be a zip.
  std::vector<std::string> notes;  ///< For the user, if there were other models.
};

/// A lone file is the model, whatever its name. Otherwise this looks through the files and folders
/// for the format that holds the most. Throws Error if there is no model.
[[nodiscard]] ModelChoice choose_model(std::span<const std::filesystem::path> paths);

}  // namespace viewer
