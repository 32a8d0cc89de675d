#include <SDL.h>

#include <scanlight/window.hpp>

#include "command/desktop.hpp"

using namespace test;
using sl::Key;

TEST_CASE_FIXTURE(Desktop, "two real windows hear their own keys and clicks, and none sticks" *
                               doctest::test_suite("desktop")) {
  SDL_SetHint("SDL_VIDEODRIVER", "x11");
  sl::Window left{{.title = "left", .width = 200, .height = 200}};
  sl::Window right{{.title = "right", .width = 200, .height = 200}};
  const auto comes_true = [&](const auto& condition) {
    return eventually([&] { return left.poll() && right.poll() && condition(); });
  };
  send("search --name '^left$' windowmove 0 0");
  send("search --name '^right$' windowmove 300 0");

  send("search --name '^right$' windowfocus --sync keydown --window 0 w");
  CHECK(comes_true([&] { return right.held(Key::w); }));
  CHECK_FALSE(left.held(Key::w));
  send("search --name '^left$' windowfocus --sync keyup --window 0 w");
  CHECK(comes_true([&] { return !right.held(Key::w) && !left.held(Key::w); }));

  send("mousemove 320 30 click 4");
  CHECK(comes_true([&] { return right.wheel() == 1; }));
  CHECK(right.mouse_position() == glm::vec2{20, 30});
  CHECK(left.wheel() == 0);

  // Mouse look is on only while the window that asked for it has the focus.
  right.set_relative_mouse(true);
  CHECK(SDL_GetRelativeMouseMode() == SDL_FALSE);
  send("search --name '^right$' windowfocus --sync");
  CHECK(comes_true([] { return SDL_GetRelativeMouseMode() == SDL_TRUE; }));
  send("search --name '^left$' windowfocus --sync");
  CHECK(comes_true([] { return SDL_GetRelativeMouseMode() == SDL_FALSE; }));
}
