#pragma once

// What the reader, in its worker, tells the viewer: a model, and then each of its images in turn.
// In between come allowances, and a failure ends it all.

#include "io/containment/answer.hpp"
#include "io/containment/budget.hpp"

namespace viewer {

/// A message's first byte. The rest is as `to_bytes` makes it.
enum class Message : char {
  allowance,  ///< The size of a file that is about to be read.
  model,      ///< An Answer<ReadModel>.
  image,      ///< An Answer<Image>.
  failure,    ///< A Failure.
};

struct ReadModel {
  std::string name;        ///< Of the file that was chosen.
  scanlight::Draft draft;  ///< Its images have only their names.

  template <class MoveBytes>
  void fields(scanlight::Transfer<MoveBytes>& transfer) {
    transfer(name, draft);
  }
};

}  // namespace viewer
