#pragma once

#include <scanlight/scanlight.hpp>

#include "support/random.hpp"

namespace sl = scanlight;

namespace test {

/// Anything the engine can draw, often with the camera in the middle of it.
sl::Scene random_scene(Random& random);

}  // namespace test
