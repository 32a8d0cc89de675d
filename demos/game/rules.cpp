#include "rules.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/constants.hpp>

namespace game {
namespace {

constexpr float top_speed = 5;
constexpr float body_radius = 0.35f;

glm::vec2 on_circle(float radius, float turns) {
  return radius *
         glm::vec2{std::sin(turns * glm::two_pi<float>()), std::cos(turns * glm::two_pi<float>())};
}

void move_player(State& state, glm::vec2 wish, float seconds) {
  if (glm::length(wish) > 1) wish = glm::normalize(wish);
  state.velocity = glm::mix(state.velocity, wish * top_speed, 1 - std::exp(-10 * seconds));
  state.player += state.velocity * seconds;
  if (glm::length(state.velocity) > 0.5f)
    state.heading = std::atan2(state.velocity.x, state.velocity.y);

  for (const glm::vec2 pillar : pillars()) {
    const float distance = glm::distance(state.player, pillar);
    if (distance < pillar_radius + body_radius)
      state.player +=
          (state.player - pillar) * ((pillar_radius + body_radius) / std::max(distance, 0.01f) - 1);
  }
  state.player *= std::min(1.0f, (arena_radius - 1) / std::max(glm::length(state.player), 1.0f));
}

void play(State& state, float seconds) {
  state.seconds_left -= seconds;
  state.safe_seconds -= seconds;
  std::erase_if(state.embers, [&](glm::vec2 ember) {
    if (glm::distance(ember, state.player) > 0.9f) return false;
    state.events.push_back({Event::Kind::gathered, ember});
    state.score += 100;
    return true;
  });
  for (const glm::vec2 warden : wardens_at(state.clock)) {
    if (state.safe_seconds > 0 || glm::distance(warden, state.player) > beam_radius) continue;
    state.events.push_back({Event::Kind::caught, state.player});
    state.seconds_left -= 8;
    state.safe_seconds = 2;
  }

  if (state.seconds_left <= 0) {
    state.seconds_left = 0;
    state.phase = Phase::lost;
  } else if (state.embers.empty()) {
    state.score += 20 * static_cast<int>(state.seconds_left);
    state.phase = Phase::won;
  }
  state.best_score = std::max(state.best_score, state.score);
}

}  // namespace

std::vector<glm::vec2> State::starting_embers() {
  std::vector<glm::vec2> embers(ember_count);
  for (int i = 0; i < ember_count; ++i)
    embers[i] = on_circle(i % 2 == 0 ? 4.5f : 9.5f, static_cast<float>(i) / ember_count + 0.5f);
  return embers;
}

std::vector<glm::vec2> pillars() {
  std::vector<glm::vec2> places(7);
  for (int i = 0; i < 7; ++i) places[i] = on_circle(7, static_cast<float>(i) / 7 + 0.07f);
  return places;
}

std::vector<glm::vec2> wardens_at(float clock) {
  return {on_circle(4.6f, clock * 0.11f + 0.3f), on_circle(9.2f, 0.55f - clock * 0.07f),
          on_circle(7 + 3 * std::sin(clock * 0.9f), clock * 0.05f + 0.8f)};
}

void step(State& state, const Controls& controls, float seconds) {
  if (controls.restart) state = {.best_score = state.best_score};
  state.events.clear();
  state.clock += seconds;
  if (state.phase == Phase::ready && controls.move != glm::vec2{0}) state.phase = Phase::playing;
  move_player(state, state.phase == Phase::playing ? controls.move : glm::vec2{0}, seconds);
  if (state.phase == Phase::playing) play(state, seconds);
}

}  // namespace game
