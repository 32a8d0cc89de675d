#pragma once

// Notices when any of a model's files is saved, by looking at their times and sizes now and then.

#include <chrono>
#include <filesystem>
#include <map>
#include <scanlight/model.hpp>

namespace viewer {

class FileWatch {
 public:
  /// Call as a load of this model starts, so that a save during the load isn't missed.
  void before_load(const std::filesystem::path& model);

  /// Call once that load has succeeded. From now on these are the files that are watched.
  void after_load(const scanlight::ModelFiles& files);

  /// Call if it failed. It may have lacked a file that is yet to be written, so the model's folder
  /// is watched too, until a load succeeds.
  void after_failure(const std::filesystem::path& model);

  /// True, once, when a file has changed, gone or appeared and all have then stayed the same for a
  /// moment: an exporter writes several files, and takes a while over each.
  bool was_saved();

 private:
  struct Stamp {
    std::filesystem::file_time_type time{};
    std::uintmax_t size = 0;
    bool exists = false;

    bool operator==(const Stamp&) const = default;
  };
  using Stamps = std::map<std::filesystem::path, Stamp>;

  static Stamp stamp_of(const std::filesystem::path& path);
  [[nodiscard]] Stamps current_stamps() const;

  Stamps before_load_, loaded_, last_seen_;
  std::filesystem::file_time_type load_started_;
  std::chrono::steady_clock::time_point next_look_;
};

}  // namespace viewer
