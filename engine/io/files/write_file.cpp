#include "io/files/write_file.hpp"

#include <cstdio>
#include <fstream>
#include <random>
#include <thread>

#ifndef _WIN32
#include <unistd.h>
#endif

#include "io/files/deferred_signals.hpp"
#include "io/files/paths.hpp"
#include "io/files/system_error.hpp"

namespace scanlight {
namespace {

namespace fs = std::filesystem;

void write_in_place(const fs::path& path, std::string_view bytes,
                    std::ios::openmode mode = std::ios::trunc) {
  std::ofstream file{path, std::ios::binary | mode};
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  if (file) file.close();
  if (!file) throw_errno();
}

/// /dev/fd/1 stands for descriptor 1 of this process, and /dev/stdout is a link to it.
bool names_descriptor(const fs::path& path) {
  std::error_code ignored;
  return fs::equivalent(path.parent_path(), "/dev/fd", ignored) && fs::exists(path, ignored) &&
         !fs::is_directory(path, ignored);
}

/// On Linux, /proc/1/fd/1 stands for descriptor 1 of process 1.
bool names_any_descriptor(const fs::path& path) {
  std::error_code ignored;
  const fs::path folder = fs::canonical(fs::absolute(path).parent_path(), ignored);
  return names_descriptor(path) ||
         (folder.filename() == "fd" && folder.generic_string().starts_with("/proc/"));
}

/// Windows's /dev/null, which std::filesystem doesn't see as a device.
bool is_windows_null(const fs::path& path) {
  return fs::path::preferred_separator == '\\' && lower_case(to_utf8(path)) == "nul";
}

#ifndef _WIN32
/// Opening the name again would start the file afresh. The descriptor goes on from where it is.
void write_to_descriptor(int descriptor, std::string_view bytes) {
  std::fflush(stdout);  // what the program has printed so far comes first
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) throw_errno();
    if (written > 0) bytes.remove_prefix(written);
  }
}
#endif

/// A rename would replace a link itself, and it is the file at its end that is meant.
fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;  // as in Linux
  std::error_code ignored;
  for (int links = 0; fs::is_symlink(path, ignored) && !names_any_descriptor(path); ++links) {
    if (links == most_links) throw Error{"its symbolic links go round in a circle"};
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

void rename_patiently(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::rename(from, to, error);
#ifdef _WIN32
  // A virus scanner or a backup opens each new file for a moment, and Windows won't rename it then.
  for (int tries = 0; error && tries < 20; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds{50});
    fs::rename(from, to, error);
  }
#endif
  if (error) throw Error{error.message()};
}

void replace_atomically(const fs::path& path, fs::file_status old, std::string_view bytes) {
  // A rename would go through even if the file is read-only.
  if (fs::exists(old) && !std::ofstream{path, std::ios::app}) throw_errno();
  const fs::path temporary =
      path.parent_path() / (".scanlight-" + std::to_string(std::random_device{}()) + ".tmp");
  const DeferredSignals until_the_temporary_is_gone;
  std::error_code error;
  try {
    write_in_place(temporary, bytes);
    if (fs::exists(old)) fs::permissions(temporary, old.permissions(), error);
    rename_patiently(temporary, path);
  } catch (...) {
    fs::remove(temporary, error);
    throw;
  }
}

}  // namespace

void write_file(const fs::path& path, std::string_view bytes) {
  const fs::path target = follow_links(path);
#ifndef _WIN32
  if (names_descriptor(target)) {
    write_to_descriptor(std::stoi(target.filename()), bytes);
    return;
  }
#endif
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (names_any_descriptor(target)) {
    write_in_place(target, bytes, std::ios::app);
  } else if (is_windows_null(path) || (fs::exists(status) && !fs::is_regular_file(status))) {
    write_in_place(path, bytes);
  } else {
    replace_atomically(target, status, bytes);
  }
}

}  // namespace scanlight
