#include <iostream>
#include <scanlight/window.hpp>

#include "picture.hpp"

namespace sl = scanlight;
using sl::Key, sl::MouseButton;

namespace {

/// A finger or the mouse as a joystick, whose middle is wherever it went down.
glm::vec2 steer_by_dragging(const sl::Window& window, glm::vec2& stick) {
  constexpr float reach = 40;  // in the desktop's units
  stick += window.mouse_drag(MouseButton::left) / (reach * window.pixel_density());
  if (!window.held(MouseButton::left)) stick = {0, 0};
  stick /= std::max(glm::length(stick), 1.0f);
  return stick;
}

void play() {
  sl::Window window{{.title = "Ember Run - Scanlight", .adapt_resolution = true}};
  const sl::Shortcuts shortcuts{window, "r", {Key::w, Key::a, Key::s, Key::d}};
  sl::Renderer renderer;
  game::State state;
  game::Picture picture;
  glm::vec2 stick{0};
  window.run([&] {
    for (const Key key : {Key::digit_1, Key::digit_2, Key::digit_3, Key::digit_4}) {
      if (window.pressed(key))
        picture.shading =
            static_cast<sl::Shading>(static_cast<int>(key) - static_cast<int>(Key::digit_1));
    }
    if (window.pressed(Key::f11)) window.set_full_screen(!window.full_screen());
    if (window.pressed(Key::escape) && !sl::in_browser) window.close();

    const glm::vec2 keys{window.axis(Key::a, Key::d) + window.axis(Key::left, Key::right),
                         window.axis(Key::w, Key::s) + window.axis(Key::up, Key::down)};
    const bool is_over = state.phase == game::Phase::won || state.phase == game::Phase::lost;
    const bool restart = shortcuts.pressed('r') || (is_over && window.pressed(MouseButton::left));
    game::step(state, {.move = keys + steer_by_dragging(window, stick), .restart = restart},
               window.frame_seconds());
    picture.keys = {.run = window.name_of(Key::w) + ' ' + window.name_of(Key::a) + ' ' +
                           window.name_of(Key::s) + ' ' + window.name_of(Key::d),
                    .restart = shortcuts.name_of('r')};
    picture.advance(state, window.frame_seconds());
    picture.draw(state, renderer, window.frame());
  });
}

}  // namespace

int main(int /*argc*/, char** /*argv*/) {
  try {
    play();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
