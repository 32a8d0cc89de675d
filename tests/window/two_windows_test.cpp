#include <SDL.h>

#include <scanlight/window.hpp>

#include "support/pictures.hpp"

using namespace test;
using sl::Key, sl::MouseButton;

namespace {

Uint32 id_of(const std::string& title) {
  Uint32 id = 1;
  while (id < 100 && title != SDL_GetWindowTitle(SDL_GetWindowFromID(id))) ++id;
  return id;
}

void push(SDL_Event event) { REQUIRE(SDL_PushEvent(&event) == 1); }

void push_key(Uint32 type, Uint32 window) {
  push({.key = {type, 0, window, 0, 0, 0, 0, {SDL_SCANCODE_W, 'w', 0, 0}}});
}

void push_window_event(SDL_WindowEventID what, Uint32 window) {
  push({.window = {SDL_WINDOWEVENT, 0, window, static_cast<Uint8>(what), 0, 0, 0, 0, 0}});
}

bool has_event(const sl::Window& window, Uint32 type) {
  return std::any_of(window.sdl_events().begin(), window.sdl_events().end(),
                     [&](const SDL_Event* event) { return event->type == type; });
}

struct TwoWindows {
  SDL_bool without_display = SDL_SetHint("SDL_VIDEODRIVER", "dummy");
  sl::Window first{{.title = "first", .width = 64, .height = 48}};
  sl::Window second{{.title = "second", .width = 64, .height = 48}};
  Uint32 second_id = id_of("second");

  TwoWindows() {
    for (sl::Window* window : {&first, &second}) {
      window->poll();
      window->present();
    }
  }
};

}  // namespace

TEST_CASE_FIXTURE(TwoWindows, "a window's input is kept for it while another is polled") {
  push_key(SDL_KEYDOWN, second_id);
  push({.button = {SDL_MOUSEBUTTONDOWN, 0, second_id, 0, SDL_BUTTON_LEFT, 0, 1, 0, 5, 6}});
  push({.motion = {SDL_MOUSEMOTION, 0, second_id, 0, 0, 8, 10, 3, 4}});
  SDL_Event wheel{};
  wheel.type = SDL_MOUSEWHEEL;
  wheel.wheel.windowID = second_id;
  wheel.wheel.preciseY = 2;
  push(wheel);
  push({.drop = {SDL_DROPFILE, 0, SDL_strdup("duck.glb"), second_id}});
  push_window_event(SDL_WINDOWEVENT_EXPOSED, second_id);
  push_window_event(SDL_WINDOWEVENT_CLOSE, second_id);

  for (int frame = 0; frame < 2; ++frame) {
    CHECK(first.poll());
    CHECK(first.sdl_events().empty());
    CHECK_FALSE(first.held(Key::w));
    CHECK_FALSE(first.held(MouseButton::left));
    CHECK(first.wheel() == 0);
    CHECK(first.dropped_files().empty());
    CHECK_FALSE(first.needs_redraw());
  }
  CHECK_FALSE(second.wait());  // it would sleep for ever if it looked only at SDL's queue
  CHECK(second.sdl_events().size() == 7);
  CHECK(second.typed('w'));
  CHECK(second.mouse_drag(MouseButton::left) == glm::vec2{3, 4});
  CHECK(second.wheel() == 2);
  CHECK(second.needs_redraw());
  REQUIRE(second.dropped_files().size() == 1);
  CHECK(second.dropped_files()[0] == "duck.glb");
}

TEST_CASE_FIXTURE(TwoWindows, "what happens to the whole program reaches every window") {
  push({.drop = {SDL_DROPFILE, 0, SDL_strdup("duck.glb"), 0}});
  push({.quit = {SDL_QUIT, 0}});
  for (sl::Window* window : {&first, &second}) {
    CHECK_FALSE(window->poll());
    CHECK(has_event(*window, SDL_QUIT));
    REQUIRE(window->dropped_files().size() == 1);
    CHECK(window->dropped_files()[0] == "duck.glb");
    window->poll();
  }
}

TEST_CASE_FIXTURE(TwoWindows, "keys in a window that is gone, or is not a Window, are not input") {
  {
    const sl::Window third{{.title = "third", .width = 64, .height = 48}};
    push_key(SDL_KEYDOWN, id_of("third"));
  }
  first.poll();
  CHECK_FALSE(has_event(first, SDL_KEYDOWN));

  SDL_Window* own = SDL_CreateWindow("own", 0, 0, 64, 48, 0);
  push_key(SDL_KEYDOWN, SDL_GetWindowID(own));
  first.poll();
  CHECK(has_event(first, SDL_KEYDOWN));
  CHECK_FALSE(first.held(Key::w));
  SDL_DestroyWindow(own);
}
