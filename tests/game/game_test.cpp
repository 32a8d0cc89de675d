#include "game/picture.hpp"
#include "support/pictures.hpp"

using namespace test;

namespace {

constexpr float tick = 1.0f / 60;

/// Steers for the nearest ember, a little to one side so as to slide around pillars.
game::Controls towards_nearest(const game::State& state) {
  const glm::vec2 ember =
      *std::min_element(state.embers.begin(), state.embers.end(), [&](glm::vec2 a, glm::vec2 b) {
        return glm::distance(a, state.player) < glm::distance(b, state.player);
      });
  const glm::vec2 way = glm::normalize(ember - state.player);
  return {.move = way + 0.1f * glm::vec2{-way.y, way.x}};
}

}  // namespace

TEST_CASE("the game can be won, and played again") {
  game::State state;
  game::Picture picture;
  sl::Renderer tiled;
  sl::Renderer stepwise{{.driver = sl::Driver::stepwise}};
  for (int frame = 0; frame < 3600 && !state.embers.empty(); ++frame) {
    game::step(state, towards_nearest(state), tick);
    picture.advance(state, tick);
    if (frame % 150 != 0) continue;
    sl::Framebuffer image{200, 120}, reference{200, 120};
    picture.shading = static_cast<sl::Shading>(frame / 150 % 4);
    picture.draw(state, tiled, image);
    picture.draw(state, stepwise, reference);
    CHECK(difference(image, reference) == 0);
  }
  REQUIRE(state.phase == game::Phase::won);
  const int score = state.score;
  CHECK(score == 1000 + 20 * static_cast<int>(state.seconds_left));

  game::step(state, {.restart = true}, tick);
  CHECK(state.phase == game::Phase::ready);
  CHECK(state.embers.size() == 10);
  CHECK(state.score == 0);
  CHECK(state.best_score == score);
}

TEST_CASE("the clock waits for the first move, a warden steals time, and night ends the game") {
  game::State state;
  game::step(state, {}, 5);
  CHECK(state.seconds_left == 60);
  state.player = game::wardens_at(state.clock)[1];
  game::step(state, {.move = {1, 0}}, tick);
  game::step(state, {}, tick);
  CHECK(state.seconds_left == doctest::Approx(52 - 2 * tick));
  for (int frame = 0; frame < 3600; ++frame) game::step(state, {}, tick);
  CHECK(state.phase == game::Phase::lost);
}
