#pragma once

#include <scanlight/io.hpp>

#include "io/draft/draft.hpp"
#include "io/files/files.hpp"

namespace scanlight {

/// Tidies a file, has Assimp read it, and converts the result. Throws Error with only the cause.
[[nodiscard]] Draft import_scene(const std::filesystem::path& path, UpAxis up,
                                 const Allowance& allow_for);

}  // namespace scanlight
