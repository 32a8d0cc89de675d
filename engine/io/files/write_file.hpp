#pragma once

#include <filesystem>
#include <string_view>

namespace scanlight {

/// Writes beside the file and then renames, so a failure leaves what was there. A pipe, a device or
/// an open descriptor such as /dev/stdout is written to directly. Throws Error with only the cause.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace scanlight
