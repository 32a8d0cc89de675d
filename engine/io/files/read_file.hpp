#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace scanlight {

/// Is told the size of each file before it is read, so that a contained reader can raise its
/// limits on time and memory to suit. Empty for a reader that is not contained.
using Allowance = std::function<void(std::size_t file_bytes)>;

/// Throws Error with only the cause. Refuses a pipe or a device, which might never end.
[[nodiscard]] std::string read_file(const std::filesystem::path& path,
                                    const Allowance& allow_for = {});

}  // namespace scanlight
