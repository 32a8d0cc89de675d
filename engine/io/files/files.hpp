#pragma once

// Reading, writing and finding files.

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace scanlight {

/// Is told the size of each file before it is read. In a child process that earns time and memory.
using Allowance = std::function<void(std::size_t file_bytes)>;

/// Throws Error with only the cause. Refuses a pipe or a device, which might never end.
[[nodiscard]] std::string read_file(const std::filesystem::path& path,
                                    const Allowance& allow_for = {});

/// Writes beside the file and then renames, so a failure leaves what was there. A pipe or a device
/// is written to directly. Throws Error with only the cause.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path from_utf8(std::string_view text);

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

struct FoundFile {
  std::filesystem::path path;
  bool guessed;  ///< It is not in the place that was named, or not of that type.
};

/// Finds a file that a model in `folder` names, however its author's machine spelled the path.
[[nodiscard]] std::optional<FoundFile> find_file(const std::filesystem::path& folder,
                                                 std::string_view name);

}  // namespace scanlight
