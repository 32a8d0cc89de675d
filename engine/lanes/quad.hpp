#pragma once

namespace scanlight {

/// Four values that travel together. A table of Quad<float> is what lanes can gather quickly:
/// one load for each lane brings all four.
template <class Float>
struct Quad {
  Float a, b, c, d;
};

/// The same for two values.
template <class Number>
struct Pair {
  Number a, b;
};

}  // namespace scanlight
