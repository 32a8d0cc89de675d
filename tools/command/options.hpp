#pragma once

#include <variant>

#include "settings/options.hpp"

namespace command {

inline constexpr int exit_done = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_usage = 2;
inline constexpr int exit_different = 3;

/// The options; or, once help or an error has been printed, the status to exit with.
[[nodiscard]] std::variant<Options, int> parse_options(int argc, const char* const* argv);

}  // namespace command
