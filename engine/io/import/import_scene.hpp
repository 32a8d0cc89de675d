#pragma once

#include <scanlight/io.hpp>

#include "io/draft/draft.hpp"
#include "io/files/read_file.hpp"

namespace scanlight {

/// Tidies a file, has Assimp read it, and converts the result. Throws Error with only the cause.
[[nodiscard]] Draft import_scene(const std::filesystem::path& path, const LoadOptions& options,
                                 const Allowance& allow_for);

}  // namespace scanlight
