#pragma once

// Options to and from names and values, with no syntax around them: a shell writes a pair as
// --mode=flat, and a URL as mode=flat. The model is not among them, as it is not a flag.

#include <span>
#include <string>
#include <vector>

#include "settings/options.hpp"

namespace command {

struct Argument {
  std::string name;     ///< Without the dashes.
  std::string value{};  ///< Empty for a switch.

  bool operator==(const Argument&) const = default;
};

enum class Listing { all, status_line };

/// The flags that are not at their defaults, in the order of the table.
[[nodiscard]] std::vector<Argument> arguments_of(Options options, Listing listing = Listing::all);

/// Throws an Error that names the flag that is unknown or wrong.
[[nodiscard]] Options parse_arguments(std::span<const Argument> arguments);

}  // namespace command
