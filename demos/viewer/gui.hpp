#pragma once

#include <scanlight/scanlight.hpp>
#include <scanlight/window.hpp>

namespace viewer {

/// Joins Dear ImGui to a Window. It takes the mouse only, and Scanlight itself draws its triangles.
class Gui {
 public:
  Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  /// Dear ImGui's own functions may be called between these two.
  void begin_layout(const scanlight::Window& window);
  static void end_layout();

  /// What was last laid out.
  void draw(scanlight::FrameView frame);

  /// The pointer is over a control, or is dragging one.
  [[nodiscard]] static bool wants_mouse();

 private:
  void set_scale(float scale);

  scanlight::Renderer renderer_{{.threads = 1}};  // not the viewer's, which may be in a debugger
  scanlight::Texture font_;
  float scale_ = 0;
};

}  // namespace viewer
