#pragma once

#include <memory>
#include <scanlight/object.hpp>
#include <span>
#include <string>
#include <vector>

namespace scanlight {

/// A cheap, shared handle to an immutable group of objects, usually loaded from a file.
class Model {
 public:
  explicit Model(std::vector<Object> parts, std::vector<std::string> warnings = {});
  Model() : Model(std::vector<Object>{}) {}

  /// Each part's transform holds its whole chain of nodes.
  [[nodiscard]] std::span<const Object> parts() const { return contents_->parts; }

  /// What was missing from the file, and each repair that involved a guess.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return contents_->warnings; }

  [[nodiscard]] Bounds bounds() const { return bounds_of(parts()); }

 private:
  struct Contents {
    std::vector<Object> parts;
    std::vector<std::string> warnings;
  };
  std::shared_ptr<const Contents> contents_;
};

}  // namespace scanlight
