#pragma once

// What each CPU target's build of per_target.cpp offers the tests. No vector crosses this boundary.

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace test {

/// Two registers of the widest target.
inline constexpr int most_lanes = 32;

template <class T>
using Row = std::array<T, most_lanes>;

/// Numbers of each kind that an operation may ask for.
struct Operands {
  Row<float> x{}, y{}, z{};                  ///< Any floats at all.
  Row<float> number{};                       ///< Anything but NaN.
  Row<float> unit{};                         ///< From 0 to 1.
  Row<float> positive{};                     ///< Finite, and not denormal.
  Row<float> exponent{};                     ///< From -126 to 127.
  Row<int> i{}, j{}, k{}, l{};               ///< Any ints at all.
  Row<int> m{}, n{};                         ///< Small enough to multiply.
  std::array<int, 16 * most_lanes> table{};  ///< Any ints, to look things up in.
};

/// An operation that treats each lane alone. It gives the bits of its results, with all NaNs alike.
struct Lanewise {
  using Run = Row<int> (*)(const Operands&);

  std::string_view name;
  Run one_lane, one_register, two_registers;
};

/// An operation across lanes or on memory, which is held to an obvious loop.
struct LoopCheck {
  std::string_view name;
  bool (*holds)(const Operands&);
};

struct Operations {
  std::vector<Lanewise> lanewise;
  std::vector<LoopCheck> loop_checks;
};

struct Target {
  std::string name;
  Operations operations;
};

/// Those that are built, and that this CPU runs.
std::vector<Target> targets();

}  // namespace test

// Only those of the targets that are built are defined.
// clang-format off
namespace scanlight::avx512 { test::Operations operations(); }
namespace scanlight::avx2 { test::Operations operations(); }
namespace scanlight::sse4 { test::Operations operations(); }
namespace scanlight::neon { test::Operations operations(); }
namespace scanlight::wasm { test::Operations operations(); }
namespace scanlight::plain { test::Operations operations(); }
// clang-format on
