#pragma once

#include <scanlight/model.hpp>

namespace game {

/// A small hooded runner, 1.5 high and facing +Z: one skinned mesh, the clips "idle", "run" and
/// "cheer", and a node "hand" to hang things from.
[[nodiscard]] scanlight::Model make_character();

}  // namespace game
