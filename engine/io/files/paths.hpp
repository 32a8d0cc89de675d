#pragma once

// Paths as text. Models and messages hold UTF-8, whatever the system's own encoding is.

#include <filesystem>
#include <string>
#include <string_view>

#include "io/text/text.hpp"

namespace scanlight {

[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path from_utf8(std::string_view text);

/// In lower case, with its dot.
[[nodiscard]] inline std::string extension_of(const std::filesystem::path& path) {
  return lower_case(to_utf8(path.extension()));
}

}  // namespace scanlight
