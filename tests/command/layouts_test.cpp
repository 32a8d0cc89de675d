// Real keyboard layouts, set in the X server. Keys are sent by X's numbers for their places.

#include <SDL.h>

#include <scanlight/window.hpp>

#include "command/desktop.hpp"

using namespace test;
using sl::Key;

namespace {

struct Keyboard : Desktop {
  Keyboard() = default;
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard() { run("setxkbmap us -variant ''"); }

  void choose(const std::string& layout, const std::string& variant = "''") {
    send("key Shift_L");  // xdotool's keyboard takes a layout only once it has been used
    REQUIRE(run("setxkbmap " + layout + " -variant " + variant).status == 0);
  }

  void tap(int place) { send("key " + std::to_string(place)); }
};

constexpr int place_of_r = 27, place_of_o = 32, place_of_s = 39, place_of_i = 31;

}  // namespace

TEST_SUITE_BEGIN("desktop");

TEST_CASE_FIXTURE(Keyboard, "keys are named as the layout labels them") {
  SDL_SetHint("SDL_VIDEODRIVER", "x11");
  choose("fr");
  sl::Window window{{.width = 64, .height = 48}};
  const sl::Shortcuts shortcuts{window, "m", {Key::w}};
  CHECK(window.name_of(Key::w) == "Z");
  CHECK(window.name_of(Key::space) == "Space");
  CHECK(shortcuts.key_for('m') == Key::semicolon);

  choose("ru");
  CHECK(eventually([&] { return window.poll() && window.name_of(Key::w) == "US-W"; }));
  CHECK(shortcuts.key_for('m') == Key::m);
}

TEST_CASE_FIXTURE(Keyboard,
                  "on Dvorak, the viewer's key for moving back doesn't toggle the edges") {
  choose("us", "dvorak");
  const sl::Framebuffer home = picture("--size=320x240");
  start("scanlight --size=320x240");
  REQUIRE(comes_to_show(home));
  tap(place_of_s);  // labelled O
  CHECK(stops_showing(home));
  send("key Return");
  CHECK(comes_to_show(home));
  tap(place_of_o);
  CHECK(comes_to_show(picture("--size=320x240 --edges")));
  tap(place_of_i);  // labelled C
  CHECK(eventually([&] { return contains(folder.read(".log"), " --edges"); }));
}

TEST_CASE_FIXTURE(Keyboard, "on Colemak, the game's key for running back doesn't restart it") {
  choose("us", "colemak");
  // Until the first move and after a restart, the game's name is shown in orange.
  const auto shows_name = [&] {
    const sl::Framebuffer image = screen();
    int orange = 0;
    // Where it is exactly depends on the resolution that the game has chosen.
    for (int i = 0; i < 400 * 160 && image.width() == 1280; ++i) {
      const glm::ivec3 color = rgb(image.pixel(440 + i % 400, 470 + i / 400));
      orange += color.r > 250 && std::abs(color.g - 158) < 4 && std::abs(color.b - 51) < 4 ? 1 : 0;
    }
    return orange > 300;
  };
  start("ember_run");
  REQUIRE(eventually(shows_name));
  tap(place_of_s);  // labelled R
  CHECK(eventually([&] { return !shows_name(); }));
  tap(place_of_r);
  CHECK(eventually(shows_name));
}

TEST_SUITE_END();
