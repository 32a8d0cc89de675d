#pragma once

#include <filesystem>

namespace bench {

/// 100,000 frames with resizes, mode changes and reloads of a model. Prints the memory in use.
void report_soak(const std::filesystem::path& model);

}  // namespace bench
