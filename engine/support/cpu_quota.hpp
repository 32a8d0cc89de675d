#pragma once

#include <filesystem>
#include <optional>

namespace scanlight {

/// How many CPUs' worth of time Linux's control groups allow this process, rounded up, as in
/// `docker run --cpus=2`. Nothing if there is no limit, or no such files under `root`.
[[nodiscard]] std::optional<int> cpu_quota(const std::filesystem::path& root);

}  // namespace scanlight
