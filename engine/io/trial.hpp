#pragma once

#include <cstddef>
#include <functional>

namespace scanlight {

/// Runs `read` in a child process, with time and memory limits that grow with the file's size, and
/// throws if it crashes or passes them. Only that verdict comes back. Does nothing on Windows.
void try_in_child(std::size_t file_bytes, const std::function<void()>& read);

}  // namespace scanlight
