// /proc/self/cgroup names the groups that this process is in, and /proc/self/mountinfo says where
// their folders are. A group is held to its own quota and to that of every group above it.

#include "support/cpu_quota.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>
#include <limits>
#include <sstream>
#include <string>

namespace scanlight {
namespace {

namespace fs = std::filesystem;

/// Version 1 has a tree of groups for each controller, and version 2 has one for them all.
enum class Version { v1, v2 };

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// Whether a list such as "cpu,cpuacct" names the controller that sets quotas.
bool names_cpu(const std::string& list) {
  return ("," + list + ",").find(",cpu,") != std::string::npos;
}

/// In mountinfo, a space or a backslash in a path is a backslash and three octal digits.
std::string unescaped(std::string path) {
  for (std::size_t at = 0; at + 3 < path.size(); ++at) {
    if (path[at] != '\\') continue;
    int code = 0;
    std::from_chars(&path[at + 1], &path[at + 4], code, 8);
    path.replace(at, 4, 1, static_cast<char>(code));
  }
  return path;
}

/// One line of mountinfo, if it is of a tree that can hold quotas.
struct Mount {
  Version version;
  fs::path group;  ///< The group that the folder shows, which in a container is not the topmost.
  fs::path folder;
};

/// A line is "id parent device group folder options... - type source controllers".
std::optional<Mount> parse_mount(const std::string& line) {
  std::istringstream words{line};
  std::string skipped, group, folder, type, controllers;
  words >> skipped >> skipped >> skipped >> group >> folder;
  while (words && skipped != "-") words >> skipped;
  words >> type >> skipped >> controllers;
  if (type != "cgroup2" && !(type == "cgroup" && names_cpu(controllers))) return std::nullopt;
  return Mount{type == "cgroup2" ? Version::v2 : Version::v1, unescaped(group), unescaped(folder)};
}

/// A line is "id:controllers:group", and version 2's has no controllers.
fs::path own_group(const fs::path& root, Version version) {
  std::ifstream file{root / "proc/self/cgroup"};
  for (std::string id, controllers, group; std::getline(file, id, ':') &&
                                           std::getline(file, controllers, ':') &&
                                           std::getline(file, group);) {
    if (version == Version::v2 ? controllers.empty() : names_cpu(controllers)) return group;
  }
  return {};
}

/// A group may run for `quota` microseconds in each `period`. No limit is written "max" or -1.
double cpus_of_group(const fs::path& folder, Version version) {
  long long quota = 0, period = 0;
  if (version == Version::v2) {
    std::ifstream{folder / "cpu.max"} >> quota >> period;
  } else {
    std::ifstream{folder / "cpu.cfs_quota_us"} >> quota;
    std::ifstream{folder / "cpu.cfs_period_us"} >> period;
  }
  if (quota <= 0 || period <= 0) return unlimited;
  return static_cast<double>(quota) / static_cast<double>(period);
}

/// The least quota on the way down from a mount's group to ours.
double cpus_in_mount(const fs::path& root, const Mount& mount) {
  const fs::path way_down = own_group(root, mount.version).lexically_relative(mount.group);
  if (way_down.empty() || *way_down.begin() == "..") return unlimited;  // we are not below it
  fs::path folder = root / mount.folder.relative_path();
  double cpus = cpus_of_group(folder, mount.version);
  for (const fs::path& name : way_down) {
    folder /= name;
    cpus = std::min(cpus, cpus_of_group(folder, mount.version));
  }
  return cpus;
}

}  // namespace

std::optional<int> cpu_quota(const fs::path& root) {
  double cpus = unlimited;
  std::ifstream mounts{root / "proc/self/mountinfo"};
  for (std::string line; std::getline(mounts, line);) {
    if (const std::optional<Mount> mount = parse_mount(line))
      cpus = std::min(cpus, cpus_in_mount(root, *mount));
  }
  if (cpus > std::numeric_limits<int>::max()) return std::nullopt;
  return static_cast<int>(std::ceil(cpus));
}

}  // namespace scanlight
