#pragma once

// The one table of flags. Parsing, printing and --help all read it, so a new flag is a new row in
// flags.cpp.

#include <functional>
#include <string>
#include <vector>

#include "settings/options.hpp"

namespace command {

struct Flag {
  std::string name;   ///< Without the dashes.
  std::string shape;  ///< Of its value, such as "X,Y,Z". Empty for a switch, which takes none.
  std::string help;
  /// Throws std::invalid_argument with what was wrong.
  std::function<void(const std::string& value)> parse;
  /// The values that would set it as it is now: none if it is unset, and several if it repeats.
  std::function<std::vector<std::string>()> print;
  std::string heading{};   ///< In --help.
  char letter = 0;         ///< Its short form, if it has one.
  bool is_of_view = true;  ///< It says what is seen, and not what the command is to do with it.
  bool on_status_line = false;  ///< The viewer shows it while it is in force.

  [[nodiscard]] bool is_switch() const { return shape.empty(); }

  /// Parses a value. Throws an Error that names the flag.
  void take(const std::string& value) const;
};

/// The rows read and write `options`, which must outlive them. They are in the order of --help,
/// which is also the order in which they take effect.
[[nodiscard]] std::vector<Flag> flag_table(Options& options);

}  // namespace command
