#pragma once

#include <scanlight/io.hpp>

#include "io/draft/draft.hpp"
#include "io/files/read_file.hpp"

namespace scanlight {

struct ModelRequest {
  std::filesystem::path path;
  UpAxis up = UpAxis::automatic;
  bool contained = false;  ///< A crash would do no harm, so the fragile formats may be tried.
};

/// Tidies a file, has Assimp read it, and converts the result. Throws Error with only the cause.
[[nodiscard]] Draft import_scene(ModelRequest request, const Allowance& allow_for);

}  // namespace scanlight
