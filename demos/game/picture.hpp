#pragma once

// How the game looks. It changes nothing in the rules' state.

#include <random>
#include <scanlight/scanlight.hpp>
#include <string>

#include "arena.hpp"
#include "character.hpp"
#include "rules.hpp"

namespace game {

/// What the player's keyboard calls the controls.
struct KeyNames {
  std::string run = "W A S D";
  std::string restart = "R";
};

class Picture {
 public:
  /// Call after each step of the rules.
  void advance(const State& state, float seconds);
  void draw(const State& state, scanlight::Renderer& renderer, scanlight::FrameView frame);

  scanlight::Shading shading = scanlight::Shading::phong;
  KeyNames keys;

 private:
  void burst(glm::vec2 place, scanlight::Color color, int count, float speed);
  void add_glowing(glm::vec3 position, float size, scanlight::Color color);

  scanlight::Model arena_ = make_arena();
  scanlight::Model character_ = make_character();
  scanlight::Mesh ball_ = scanlight::make_sphere(16, 8);
  scanlight::Mesh ring_ = scanlight::make_torus(0.15f, 24, 8);
  scanlight::Texture dot_ = scanlight::make_soft_dot();

  scanlight::Animator animator_{character_};
  scanlight::Particles sparks_;
  std::vector<scanlight::Billboard> halos_;
  std::minstd_rand random_;
  glm::vec2 focus_{0};
  float sparks_due_ = 0;
  scanlight::Scene scene_;
};

}  // namespace game
