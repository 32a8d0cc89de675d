#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/files/read_file.hpp"

namespace viewer {

/// The model in a zip, unpacked with all that came with it into a temporary folder.
class ZippedModel {
 public:
  /// Throws an Error that names the zip. `allow_for` is told the size of each file in it.
  explicit ZippedModel(const std::filesystem::path& zip,
                       const scanlight::Allowance& allow_for = {});

  /// Good for as long as this object lives.
  [[nodiscard]] const std::filesystem::path& path() const { return model_; }

  /// For the user, if the zip holds other models or doubtful names.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  /// A message about the model, with the zip's name in place of the temporary folder's.
  [[nodiscard]] std::string as_zipped(std::string message) const;

 private:
  struct TemporaryFolder {
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    std::filesystem::path path;
  };

  TemporaryFolder folder_;
  std::filesystem::path zip_, model_;
  std::vector<std::string> notes_;
};

}  // namespace viewer
