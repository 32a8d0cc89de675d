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
  input.take(click, 2);
  CHECK(input.mouse_position == glm::vec2{20, 40});
  CHECK(input.recent.buttons_pressed[0]);
}
