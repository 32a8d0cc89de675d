#pragma once

// Ember Run: gather the embers before nightfall, and keep out of the wardens' light.
// This file is the whole of the game's rules. It draws nothing.

#include <glm/glm.hpp>
#include <vector>

namespace game {

inline constexpr float arena_radius = 12;
inline constexpr float pillar_radius = 0.6f;
inline constexpr float beam_radius = 1.7f;
inline constexpr float round_seconds = 60;
inline constexpr int ember_count = 10;

struct Controls {
  glm::vec2 move{0};  ///< x to the right, y towards the camera.
  bool restart = false;
};

enum class Phase { ready, playing, won, lost };

/// Something that happened in the last step, for the picture to make a fuss about.
struct Event {
  enum class Kind { gathered, caught } kind;
  glm::vec2 place;
};

/// Places are on the ground: x and z.
struct State {
  Phase phase = Phase::ready;
  float clock = 0;  ///< Runs in every phase.
  float seconds_left = round_seconds;
  int score = 0;
  int best_score = 0;

  glm::vec2 player{0};
  glm::vec2 velocity{0};
  float heading = 0;       ///< Radians from +Z.
  float safe_seconds = 0;  ///< After being caught.

  std::vector<glm::vec2> embers = starting_embers();
  std::vector<Event> events{};

  [[nodiscard]] static std::vector<glm::vec2> starting_embers();
};

[[nodiscard]] std::vector<glm::vec2> pillars();

/// The middles of their beams.
[[nodiscard]] std::vector<glm::vec2> wardens_at(float clock);

void step(State& state, const Controls& controls, float seconds);

}  // namespace game
