#pragma once

#include <scanlight/camera.hpp>

// Moves for orbit and first-person cameras. Yaw turns about the camera's `up`, to the left; pitch
// raises, and stops just short of straight up or down.
namespace scanlight {

/// Swings the camera around its target.
void orbit(Camera& camera, float yaw_degrees, float pitch_degrees);

/// Turns the camera where it stands.
void look_around(Camera& camera, float yaw_degrees, float pitch_degrees);

/// Moves the camera and its target: x to the right, y up the screen and z ahead, in world units.
void fly(Camera& camera, glm::vec3 movement);

/// Like `fly`, but y is along `up`, and x and z stay level however the camera is pitched.
void walk(Camera& camera, glm::vec3 movement);

/// Slides the camera so that what is at its target moves right and up by shares of the frame's
/// height.
void pan(Camera& camera, glm::vec2 shift);

/// Makes what is at the target look `factor` times as large.
void zoom(Camera& camera, float factor);

}  // namespace scanlight
