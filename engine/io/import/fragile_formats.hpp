#pragma once

#include <assimp/Importer.hpp>

#include "io/tidy/tidy.hpp"

namespace scanlight {

/// Throws Error if Assimp would give this file to one of its readers that are known to crash or
/// hang on a file that is cut short. Those may run only in a child process.
void refuse_fragile_format(const Assimp::Importer& importer, const Source& source);

}  // namespace scanlight
