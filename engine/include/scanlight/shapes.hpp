#pragma once

#include <scanlight/mesh.hpp>

// Shapes centred on the origin, with true normals and texture coordinates. `segments` counts the
// steps around the shape, and `rings` or `sides` the steps the other way.
namespace scanlight {

/// Radius 1, with its poles on the Y axis.
[[nodiscard]] Mesh make_sphere(int segments = 48, int rings = 24);

/// Six quads. `size` is the length of the edges.
[[nodiscard]] Mesh make_box(glm::vec3 size = {1, 1, 1});

/// In the XZ plane, facing up, made of divisions * divisions quads.
[[nodiscard]] Mesh make_plane(glm::vec2 size = {1, 1}, int divisions = 1);

/// Radius 1, from Y = -1 to Y = 1, closed at both ends.
[[nodiscard]] Mesh make_cylinder(int segments = 48);

/// A closed base of radius 1 at Y = -1, and the tip at Y = 1.
[[nodiscard]] Mesh make_cone(int segments = 48);

/// A tube around a circle of radius 1 in the XZ plane.
[[nodiscard]] Mesh make_torus(float tube_radius = 0.35f, int segments = 48, int sides = 24);

/// A tube around a trefoil knot that faces +Z and reaches 1 from the origin.
[[nodiscard]] Mesh make_knot(float tube_radius = 0.2f, int segments = 160, int sides = 20);

}  // namespace scanlight
