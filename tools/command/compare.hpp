#pragma once

#include "options.hpp"

namespace command {

struct Comparison {
  bool matches = false;
  std::size_t wrong_pixels = 0;
  int largest_difference = 0;
  std::optional<glm::ivec2> first_wrong;
  std::string verdict;
};

/// Also writes the difference picture, if one is asked for.
[[nodiscard]] Comparison compare(const scanlight::Framebuffer& theirs,
                                 const scanlight::Framebuffer& ours, const CompareOptions& options);

}  // namespace command
