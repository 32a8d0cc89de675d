#pragma once

namespace scanlight {

/// A position in clip space. The frame shows -w <= x <= w and -w <= y <= w.
template <class Float>
struct ClipVertex {
  Float x, y;
  Float distance;  ///< Ahead of the eye, along its axis. The near and far planes bound it.
  Float w;         ///< The distance again in perspective; 1 for an orthographic camera.
};

}  // namespace scanlight
