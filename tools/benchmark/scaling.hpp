#pragma once

#include <filesystem>
#include <vector>

namespace bench {

/// Prints how Scanlight's time and memory follow threads, triangles, pixels and what is in view;
/// what loading adds to Assimp's own time; and, if there is a display, what a window adds.
void report_scaling(const std::vector<std::filesystem::path>& models,
                    const std::vector<std::filesystem::path>& buildings);

}  // namespace bench
