#pragma once

// SDL's events, folded into what is held now and what happened since the last poll.

#include <SDL.h>

#include <array>
#include <bitset>
#include <filesystem>
#include <glm/vec2.hpp>
#include <vector>

namespace scanlight {

struct Input {
  std::bitset<SDL_NUM_SCANCODES> keys_held;
  std::bitset<3> buttons_held;
  glm::vec2 mouse_position{0};
  bool closed = false;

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

  /// `density` is frame pixels for each of the desktop's units.
  void take(const SDL_Event& event, float density);

  /// A key or a button went down and up again, so it counts as held only until the next poll.
  [[nodiscard]] bool has_tap() const {
    return (recent.keys_pressed & ~keys_held).any() ||
           (recent.buttons_pressed & ~buttons_held).any();
  }
};

}  // namespace scanlight
