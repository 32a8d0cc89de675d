#pragma once

#include <scanlight/error.hpp>

#include "io/containment/transfer.hpp"

namespace scanlight {

/// What came of reading one file, in a form that can be sent: the result, or the reader's error.
template <class Result>
struct Answer {
  bool failed = false;
  std::string cause;
  Result result;

  template <class Read>
  [[nodiscard]] static Answer from(const Read& read) {
    try {
      return {false, "", read()};
    } catch (const std::runtime_error& error) {
      return {true, error.what(), {}};
    }
  }

  /// Throws Error if the reader did.
  [[nodiscard]] Result take() {
    if (failed) throw Error{cause};
    return std::move(result);
  }

  template <class MoveBytes>
  void fields(Transfer<MoveBytes>& transfer) {
    transfer(failed, cause, result);
  }
};

}  // namespace scanlight
