#pragma once

// Keeps the command from writing over its own input.

#include "options.hpp"

namespace command {

/// Throws Error if a picture that the options ask for would replace one of the model's files, the
/// picture to compare with, or another output. Links of either kind count as the file itself.
void check_outputs(const Options& options, const scanlight::Model& model);

}  // namespace command
