#pragma once

// Keeps an importer's crashes, endless loops and appetite for memory out of the caller's process.

#include <functional>

#include "io/draft.hpp"
#include "io/files.hpp"

namespace scanlight {

/// Runs `read` in a child process, and returns its result or throws what it threw. Throws Error if
/// it crashes or passes its limits. On Windows it runs in this process.
[[nodiscard]] Draft read_in_child(const std::function<Draft(const Allowance&)>& read);

}  // namespace scanlight
