#pragma once

#include "options.hpp"

namespace command {

/// Everything that needs no window. Returns the exit status.
int run_headless(const Options& options);

}  // namespace command
