#pragma once

#include <stdexcept>

namespace scanlight {

/// Thrown for bad input. The message names what was wrong and, where there is one, the fix.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace scanlight
