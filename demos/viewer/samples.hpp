#pragma once

#include <filesystem>
#include <vector>

namespace viewer {

/// The models that come with the viewer, in order of name.
[[nodiscard]] const std::vector<std::filesystem::path>& sample_models();

}  // namespace viewer
