#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace scanlight {

/// Thrown for bad input. The message names what was wrong and, where there is one, the fix.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Text from a file, made safe for a terminal: control characters become question marks.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace scanlight
