#include <SDL.h>

#include <scanlight/window.hpp>

#include "support/pictures.hpp"
#include "window/input.hpp"

using namespace test;

namespace {

SDL_Event key_down(SDL_Scancode place, SDL_Keycode label) {
  SDL_Event event{};
  event.key.type = SDL_KEYDOWN;
  event.key.keysym.scancode = place;
  event.key.keysym.sym = label;
  return event;
}

}  // namespace

TEST_CASE("the digit row goes by place and letters by label, as a French keyboard needs") {
  SDL_SetHint("SDL_VIDEODRIVER", "dummy");
  sl::Window window{{.width = 64, .height = 48}};
  for (SDL_Event event : {key_down(SDL_SCANCODE_1, '&'), key_down(SDL_SCANCODE_W, 'z')})
    SDL_PushEvent(&event);
  REQUIRE(window.poll());
  CHECK(window.pressed(sl::Key::digit_1));
  CHECK(window.typed('z'));
  CHECK_FALSE(window.typed('w'));
  window.poll();
  CHECK(window.held(sl::Key::w));
  CHECK_FALSE(window.pressed(sl::Key::w));
  window.close();
  CHECK_FALSE(window.poll());
}

TEST_CASE("on a display with 2x scaling, a click is reported in the frame's pixels") {
  SDL_Event click{};
  click.button.type = SDL_MOUSEBUTTONDOWN;
  click.button.button = SDL_BUTTON_LEFT;
  click.button.x = 10;
  click.button.y = 20;
  sl::Input input;
  input.start_poll(2, {128, 96});
  input.take(click);
  CHECK(input.mouse_position == glm::vec2{20, 40});
  CHECK(input.recent.buttons_pressed[0]);
}

TEST_CASE("a tap between two polls is held for one frame") {
  SDL_SetHint("SDL_VIDEODRIVER", "dummy");
  sl::Window window{{.width = 64, .height = 48}};
  window.present();
  SDL_Event key = key_down(SDL_SCANCODE_D, 'd');
  SDL_PushEvent(&key);
  key.type = SDL_KEYUP;
  SDL_PushEvent(&key);
  SDL_Event click{};
  click.button.button = SDL_BUTTON_LEFT;
  for (const Uint32 type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP}) {
    click.type = type;
    SDL_PushEvent(&click);
  }
  window.poll();
  CHECK(window.axis(sl::Key::a, sl::Key::d) == 1);
  CHECK(window.held(sl::MouseButton::left));
  window.wait();  // the end of the tap is news, so this doesn't sleep
  CHECK(window.axis(sl::Key::a, sl::Key::d) == 0);
  CHECK_FALSE(window.held(sl::MouseButton::left));
}

TEST_CASE("the wheel is positive away from the user, even if the system flips it") {
  SDL_Event turn{};
  turn.type = SDL_MOUSEWHEEL;
  turn.wheel.preciseY = -1.5f;
  turn.wheel.direction = SDL_MOUSEWHEEL_FLIPPED;
  sl::Input input;
  input.take(turn);
  CHECK(input.recent.wheel == 1.5f);
}

TEST_CASE("text input is off, so that an input method is not offered the keys") {
  SDL_SetHint("SDL_VIDEODRIVER", "dummy");
  const sl::Window window{{.width = 64, .height = 48}};
  CHECK(SDL_IsTextInputActive() == SDL_FALSE);
}
