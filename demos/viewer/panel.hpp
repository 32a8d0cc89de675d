#pragma once

// The Dear ImGui panel for the lights and the material. It takes the mouse only.

#include <memory>
#include <scanlight/window.hpp>

#include "settings/settings.hpp"

namespace viewer {

#ifdef SCANLIGHT_HAS_IMGUI
inline constexpr bool has_panel = true;
#else
inline constexpr bool has_panel = false;
#endif

class Panel {
 public:
  Panel();
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel();

  /// Lays the panel out for this frame. Returns whether it changed the settings.
  bool update(sl::Window& window, Settings& settings, const sl::Camera& camera,
              int& selected_light);

  /// Its triangles are drawn by Scanlight itself.
  void draw(sl::Renderer& renderer, sl::FrameView frame) const;

  [[nodiscard]] bool wants_mouse() const { return wants_mouse_; }

 private:
  sl::Texture font_;
  bool wants_mouse_ = false;
};

}  // namespace viewer
