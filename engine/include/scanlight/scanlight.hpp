#pragma once

// The whole of scanlight::core. Files are in <scanlight/io.hpp>, windows in <scanlight/window.hpp>.

#include <glm/gtc/matrix_transform.hpp>
#include <scanlight/billboards.hpp>
#include <scanlight/camera_controls.hpp>
#include <scanlight/error.hpp>
#include <scanlight/explain.hpp>
#include <scanlight/overlay.hpp>
#include <scanlight/picking.hpp>
#include <scanlight/placed.hpp>
#include <scanlight/renderer.hpp>
#include <scanlight/replay.hpp>
#include <scanlight/scene.hpp>
#include <scanlight/shadow_cameras.hpp>
#include <scanlight/shapes.hpp>
