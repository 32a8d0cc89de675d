#pragma once

#include <glm/glm.hpp>
#include <limits>
#include <optional>
#include <scanlight/bounds.hpp>

namespace scanlight {

/// Space is right-handed with Y up. In view space the camera sits at the origin and looks down -Z.
struct Camera {
  glm::vec3 position{0, 0, 4};
  glm::vec3 target{0, 0, 0};
  glm::vec3 up{0, 1, 0};     ///< Need not be unit length. Looking straight along it is fine.
  float fov_degrees = 45;    ///< Vertical field of view, above 0 and below 180.
  float ortho_height = 0;    ///< Above 0, the camera is orthographic and sees this many units.
  float near_plane = 0.01f;  ///< Nothing closer is drawn. Above 0 in perspective.
  float far_plane = std::numeric_limits<float>::infinity();  ///< Nothing farther is drawn.
};

/// In double precision, so that a scene far from the origin does not tremble.
[[nodiscard]] glm::dmat4 view_from_world(const Camera& camera);

/// Where a point lands in a frame of this size: x and y in pixels, where pixel (0, 0) runs from 0
/// to 1, and z the distance along the camera's axis. Nothing if it is not beyond the near plane.
[[nodiscard]] std::optional<glm::vec3> world_to_screen(const Camera& camera, glm::vec2 frame_size,
                                                       glm::vec3 point);

/// The way back.
[[nodiscard]] glm::vec3 screen_to_world(const Camera& camera, glm::vec2 frame_size,
                                        glm::vec2 position, float distance);

/// For flat things: world (x, -y) is pixel position (x, y) of a frame of this size. Greater z is
/// nearer, from -1000 to 1000.
[[nodiscard]] Camera screen_camera(int width, int height);

/// Keeps the camera's direction and lens, and moves it until `bounds` just fills a frame of this
/// aspect ratio (width / height). Sets the near plane to suit the size of the bounds.
[[nodiscard]] Camera fit_camera(Camera camera, const Bounds& bounds, float aspect);

}  // namespace scanlight
