#pragma once

// One turn of the camera about its target, as a row of pictures: --frames.

#include "options.hpp"

namespace command {

/// The camera after `step` of the `steps` that make a whole turn.
[[nodiscard]] scanlight::Camera turned(scanlight::Camera camera, int step, int steps);

/// For turn.png, step 0 goes to turn-0001.png.
[[nodiscard]] std::filesystem::path numbered_path(std::filesystem::path output, int step);

/// Draws each step into `frame` and saves it. A clip plays on at 30 frames a second.
void write_turntable(scanlight::Renderer& renderer, const scanlight::Model& model,
                     scanlight::FrameView frame, const Options& options);

}  // namespace command
