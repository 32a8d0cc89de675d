#pragma once

namespace bench {

/// Prints what each game feature adds to a 1280x720 frame, and what the demo game's frames take.
void report_features();

}  // namespace bench
