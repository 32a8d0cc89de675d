#pragma once

// From the frame into the world, and back.

#include "oracle/world.hpp"

namespace oracle {

struct Ray {
  Vec3 origin, direction;

  [[nodiscard]] Vec3 at(double t) const { return origin + t * direction; }
};

struct Camera {
  Camera(const sl::Camera& camera, Vec2 frame_size)
      : position{camera.position},
        size{frame_size},
        orthographic{camera.ortho_height > 0},
        near_plane{camera.near_plane},
        far_plane{camera.far_plane} {
    const Vec3 back = glm::normalize(position - Vec3{camera.target});
    const Vec3 right = glm::normalize(glm::cross(Vec3{camera.up}, back));
    axes = {right, glm::cross(back, right), back};
    const double height =
        orthographic ? camera.ortho_height : 2 * std::tan(glm::radians(camera.fov_degrees / 2.0));
    pixel_width = height / size.y;
  }

  /// Scaled so that t is the distance along the camera's axis.
  [[nodiscard]] Ray ray_through(Vec2 place) const {
    const Vec2 offset = (place - size / 2.0) * pixel_width;
    const Vec3 sideways = axes[0] * offset.x - axes[1] * offset.y;
    return orthographic ? Ray{position + sideways, -axes[2]} : Ray{position, sideways - axes[2]};
  }

  [[nodiscard]] double distance_to(Vec3 point) const { return glm::dot(position - point, axes[2]); }

  [[nodiscard]] Vec2 project(Vec3 point) const {
    const Vec2 offset{glm::dot(point - position, axes[0]), -glm::dot(point - position, axes[1])};
    return size / 2.0 + offset / (pixel_width * (orthographic ? 1 : distance_to(point)));
  }

  [[nodiscard]] Vec3 to_eye(Vec3 point) const {
    return orthographic ? axes[2] : glm::normalize(position - point);
  }

  /// Of the part of the view that is nearer than `distance`, or a little more.
  [[nodiscard]] double diameter_up_to(double distance) const {
    return std::hypot(glm::length(size) * pixel_width * (orthographic ? 1 : distance), distance);
  }

  Vec3 position;
  Vec2 size;
  bool orthographic;
  double near_plane, far_plane;
  glm::dmat3 axes{1};      ///< Right, up and back.
  double pixel_width = 0;  ///< In perspective, at a distance of 1.
};

}  // namespace oracle
