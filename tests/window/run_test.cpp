#include <SDL.h>

#include <scanlight/window.hpp>

#include "support/files.hpp"
#include "support/pictures.hpp"
#include "window/input.hpp"
#include "window/resolution.hpp"

using namespace test;

namespace {

struct HiddenDisplay {
  HiddenDisplay() { SDL_SetHint("SDL_VIDEODRIVER", "dummy"); }
};

struct WithWindow : HiddenDisplay {
  sl::Window window{{.width = 64, .height = 48}};
};

void push(Uint32 type, SDL_Scancode key = SDL_SCANCODE_UNKNOWN) {
  SDL_Event event{};
  event.type = type;
  event.key.keysym.scancode = key;
  SDL_PushEvent(&event);
}

/// The frame's size once it has settled, if a frame takes `fixed` seconds and `per_pixel` more for
/// each pixel. The display refreshes 60 times a second.
glm::ivec2 settled_size(sl::Resolution& resolution, float fixed, float per_pixel) {
  const glm::ivec2 window{1920, 1080};
  for (int frame = 0; frame < 600; ++frame) {
    const glm::ivec2 size = resolution.frame_size(window);
    const float work = fixed + per_pixel * static_cast<float>(size.x * size.y);
    resolution.adapt({work, std::ceil(work * 60) / 60}, 1.0f / 60, window);
  }
  return resolution.frame_size(window);
}

}  // namespace

TEST_CASE_FIXTURE(WithWindow, "run gives each frame its input, and ends when the window closes") {
  std::vector<bool> pressed;
  window.run([&] {
    CHECK(window.poll());  // as a loop's old body may; it must lose no input
    pressed.push_back(window.pressed(sl::Key::d));
    if (pressed.size() == 1) push(SDL_KEYDOWN, SDL_SCANCODE_D);
    if (pressed.size() == 3) push(SDL_QUIT);
  });
  CHECK(pressed == std::vector{false, true, false});
}

TEST_CASE_FIXTURE(WithWindow, "run presents a frame that was taken, and no other") {
  std::vector<bool> blank;
  window.run([&] {
    blank.push_back(window.needs_redraw());
    if (blank.size() == 3) sl::fill_rectangle(window.frame(), {0, 0, 64, 48}, {1, 0, 0});
    if (blank.size() == 4) window.close();
  });
  CHECK(blank == std::vector{true, true, true, false});
}

TEST_CASE_FIXTURE(WithWindow, "an exception leaves run, and the window goes on working") {
  CHECK(contains(error_from([&] { window.run([&] { window.run([] {}); }); }), "inside itself"));
  const auto pause_menu = [&] {
    while (window.poll()) continue;
  };
  CHECK(contains(error_from([&] { window.run(pause_menu); }), "never end"));
  push(SDL_KEYDOWN, SDL_SCANCODE_D);
  CHECK(window.poll());
  CHECK(window.pressed(sl::Key::d));
}

TEST_CASE_FIXTURE(WithWindow, "fingers are followed in the frame's pixels") {
  sl::Input input;
  const auto finger = [&](Uint32 type, SDL_FingerID id, float x, float y) {
    SDL_Event event{};
    event.tfinger.type = type;
    event.tfinger.fingerId = id;
    event.tfinger.x = x;
    event.tfinger.y = y;
    input.take(event);
  };
  input.start_poll(2, {200, 100});
  finger(SDL_FINGERDOWN, 7, 0.5f, 0.5f);
  finger(SDL_FINGERDOWN, 3, 0.25f, 1);
  finger(SDL_FINGERMOTION, 7, 0.75f, 0.25f);
  REQUIRE(input.touches.size() == 2);
  CHECK(input.touches[0].position == glm::vec2{150, 25});
  CHECK(input.touches[0].motion == glm::vec2{50, -25});

  input.start_poll(1, {100, 50});  // the resolution has been halved
  finger(SDL_FINGERUP, 7, 0.75f, 0.25f);
  REQUIRE(input.touches.size() == 1);
  CHECK(input.touches[0].id == 3);
  CHECK(input.touches[0].position == glm::vec2{25, 50});
  CHECK(input.touches[0].motion == glm::vec2{0, 0});
}

TEST_CASE("the resolution falls until a frame fits its period, and rises again") {
  sl::Resolution resolution;
  CHECK(settled_size(resolution, 0.002f, 2e-9f) == glm::ivec2{1920, 1080});

  const glm::ivec2 size = settled_size(resolution, 0.002f, 30e-9f);
  const float work = 0.002f + 30e-9f * static_cast<float>(size.x * size.y);
  CHECK(work < 1.0f / 60);
  CHECK(work > 0.5f / 60);
  CHECK(size.x * 9 == doctest::Approx(size.y * 16).epsilon(0.01));

  CHECK(settled_size(resolution, 0.1f, 0).y == 240);
  CHECK(settled_size(resolution, 0.002f, 2e-9f) == glm::ivec2{1920, 1080});
}
