#include "file_watch.hpp"

#include <algorithm>
#include <utility>

namespace viewer {
namespace {

namespace fs = std::filesystem;
using FileClock = fs::file_time_type::clock;

constexpr std::chrono::milliseconds time_between_looks{200};

/// Each costs a system call at every look, and a model can name any number of missing files.
constexpr std::size_t most_missing_paths = 2000;

}  // namespace

FileWatch::Stamp FileWatch::stamp_of(const fs::path& path) {
  std::error_code error;
  const fs::file_time_type time = fs::last_write_time(path, error);
  if (error) return {};
  return {time, fs::file_size(path, error), true};
}

FileWatch::Stamps FileWatch::current_stamps() const {
  Stamps stamps = loaded_;
  for (auto& [path, stamp] : stamps) stamp = stamp_of(path);
  return stamps;
}

void FileWatch::before_load(const fs::path& model) {
  load_started_ = FileClock::now();
  before_load_ = current_stamps();
  if (!model.empty()) before_load_[fs::absolute(model)] = stamp_of(model);
}

void FileWatch::after_load(const scanlight::ModelFiles& files) {
  loaded_.clear();
  for (std::size_t i = 0; i < std::min(files.missing.size(), most_missing_paths); ++i)
    loaded_[files.missing[i]] = {};
  for (const fs::path& path : files.found) {
    if (const auto known = before_load_.find(path); known != before_load_.end()) {
      loaded_[path] = known->second;
      continue;
    }
    // Only the load has told us of this file, so only its time can show that it was saved
    // meanwhile. It then counts as not yet loaded.
    const Stamp stamp = stamp_of(path);
    const bool saved_during_load = stamp.time >= load_started_ && stamp.time <= FileClock::now();
    loaded_[path] = saved_during_load ? Stamp{} : stamp;
  }
  last_seen_ = loaded_;
}

void FileWatch::after_failure(const fs::path& model) {
  const fs::path path = fs::absolute(model), folder = path.parent_path();
  if (loaded_.contains(path)) loaded_[folder] = stamp_of(folder);
}

bool FileWatch::was_saved() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_look_) return false;
  next_look_ = now + time_between_looks;
  const Stamps stamps = current_stamps();
  const bool settled = std::exchange(last_seen_, stamps) == stamps;
  return settled && std::exchange(loaded_, stamps) != stamps;
}

}  // namespace viewer
