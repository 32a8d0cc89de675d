#pragma once

namespace scanlight {

enum class HiddenSurfaces {
  z_buffer,
  painter,  ///< Triangles are sorted by their centres and drawn far to near, with no depth test.
  none,     ///< They are drawn as they come.
};

/// Something to show in place of the colour.
enum class Inspect {
  color,
  depth,      ///< White at the nearest pixel, dark at the farthest.
  normals,    ///< In view space: x, y and z as red, green and blue, from -1 to 1.
  facing,     ///< The facing ratio, N.V.
  overdraw,   ///< Fragments at each pixel: blue 1, green 2, yellow 3, orange 4, red 5, white more.
  mip_level,  ///< Of the diffuse map: blue 0, green 1, and so on as above. Grey without one.
};

/// Ways of drawing that are there to be learnt from. Only the stepwise driver has them, and a
/// Renderer turns to it by itself for a scene that asks for one.
struct ClassroomOptions {
  HiddenSurfaces hidden_surfaces = HiddenSurfaces::z_buffer;
  bool affine = false;  ///< Interpolates linearly across the screen, ignoring perspective.
  Inspect inspect = Inspect::color;

  bool operator==(const ClassroomOptions&) const = default;
};

}  // namespace scanlight
