#pragma once

// SDL's events, folded into what is held now and what happened since the last poll.

#include <SDL.h>

#include <array>
#include <bitset>
#include <filesystem>
#include <glm/vec2.hpp>
#include <scanlight/window.hpp>
#include <vector>

namespace scanlight {

struct Input {
  std::bitset<SDL_NUM_SCANCODES> keys_held;
  std::bitset<3> buttons_held;
  glm::vec2 mouse_position{0};
  std::vector<Touch> touches;
  bool closed = false;
  float density = 1;  ///< Frame pixels for each of the desktop's units.
  glm::vec2 frame_size{1};

  struct SinceLastPoll {
    std::bitset<SDL_NUM_SCANCODES> keys_pressed;
    std::bitset<128> labels_typed;
    std::bitset<3> buttons_pressed, buttons_released;
    glm::vec2 mouse_motion{0};
    std::array<glm::vec2, 3> mouse_drag{};
    float wheel = 0;
    bool needs_redraw = false;
    bool gained_focus = false;
    std::vector<std::filesystem::path> dropped_files;
  } recent;

  /// Forgets what was recent. Places keep up with a frame whose resolution has changed.
  void start_poll(float new_density, glm::ivec2 new_frame_size);

  void take(const SDL_Event& event);

  /// A key or a button went down and up again, so it counts as held only until the next poll.
  [[nodiscard]] bool has_tap() const {
    return (recent.keys_pressed & ~keys_held).any() ||
           (recent.buttons_pressed & ~buttons_held).any();
  }
};

}  // namespace scanlight
