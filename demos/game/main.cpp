#include <iostream>
#include <scanlight/window.hpp>

#include "picture.hpp"

namespace sl = scanlight;
using sl::Key;

int main(int /*argc*/, char** /*argv*/) {
  try {
    sl::Window window{{.title = "Ember Run - Scanlight"}};
    const sl::Shortcuts shortcuts{window, "r", {Key::w, Key::a, Key::s, Key::d}};
    sl::Renderer renderer;
    game::State state;
    game::Picture picture;
    while (window.poll() && !window.pressed(Key::escape)) {
      for (const Key key : {Key::digit_1, Key::digit_2, Key::digit_3, Key::digit_4}) {
        if (window.pressed(key))
          picture.shading =
              static_cast<sl::Shading>(static_cast<int>(key) - static_cast<int>(Key::digit_1));
      }
      if (window.pressed(Key::f11)) window.set_full_screen(!window.full_screen());
      const glm::vec2 move{window.axis(Key::a, Key::d) + window.axis(Key::left, Key::right),
                           window.axis(Key::w, Key::s) + window.axis(Key::up, Key::down)};
      game::step(state, {.move = move, .restart = shortcuts.pressed('r')}, window.frame_seconds());
      picture.keys = {.run = window.name_of(Key::w) + ' ' + window.name_of(Key::a) + ' ' +
                             window.name_of(Key::s) + ' ' + window.name_of(Key::d),
                      .restart = shortcuts.name_of('r')};
      picture.advance(state, window.frame_seconds());
      picture.draw(state, renderer, window.frame());
      window.present();
    }
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
