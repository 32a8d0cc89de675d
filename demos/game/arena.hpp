#pragma once

#include <scanlight/model.hpp>

namespace game {

/// All that stands still: the paving, the pillars, the kerb, the meadow and the trees.
[[nodiscard]] scanlight::Model make_arena();

}  // namespace game
