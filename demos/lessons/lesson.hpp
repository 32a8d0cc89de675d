#pragma once

// What the lessons share: a few captioned pictures side by side, in a window or in a file.

#include <functional>
#include <scanlight/scanlight.hpp>
#include <string>
#include <vector>

namespace sl = scanlight;

namespace lesson {

struct Picture {
  std::string caption;
  sl::Scene scene;
  int magnification = 1;  ///< Draws fewer, larger pixels.
};

/// The whole of a lesson's `main`. With no argument it opens a window, where dragging turns the
/// pictures and a click explains a pixel. With the name of a .png, it writes that instead.
int run(int argc, char** argv, const std::function<std::vector<Picture>()>& make_pictures);

inline glm::mat4 scaled(float factor) { return glm::scale(glm::mat4{1}, glm::vec3{factor}); }
inline glm::mat4 turned(float degrees, glm::vec3 axis) {
  return glm::rotate(glm::mat4{1}, glm::radians(degrees), axis);
}

}  // namespace lesson
