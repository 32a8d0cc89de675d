// Opening a window, and what can be asked of it. Its loop is in frame_loop.cpp.

#include <scanlight/error.hpp>
#include <scanlight/window.hpp>

#include "support/validation.hpp"
#include "window/state.hpp"

#ifdef __EMSCRIPTEN__
#include "window/browser/page.hpp"
#endif

namespace scanlight {
namespace {

static_assert(static_cast<int>(Key::digit_1) == SDL_SCANCODE_1 &&
              static_cast<int>(Key::right_bracket) == SDL_SCANCODE_RIGHTBRACKET &&
              static_cast<int>(Key::backslash) == SDL_SCANCODE_BACKSLASH &&
              static_cast<int>(Key::slash) == SDL_SCANCODE_SLASH &&
              static_cast<int>(Key::up) == SDL_SCANCODE_UP &&
              static_cast<int>(Key::alt) == SDL_SCANCODE_LALT);

SdlPointer<SDL_Window> open_window(const WindowOptions& options) {
  require_range("WindowOptions::width", options.width, 1, max_image_size);
  require_range("WindowOptions::height", options.height, 1, max_image_size);
#ifdef __EMSCRIPTEN__
  page::open(options);
#endif
  // In a browser it is the page that decides the size, and SDL has to follow.
  const Uint32 flags =
      SDL_WINDOW_ALLOW_HIGHDPI | (options.resizable || in_browser ? SDL_WINDOW_RESIZABLE : 0);
  SdlPointer<SDL_Window> window{
      SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                       options.width, options.height, flags),
      SDL_DestroyWindow};
  if (!window) throw_sdl_error("open a window");
  // While SDL takes text, an input method such as Pinyin keeps the letter keys for itself.
  SDL_StopTextInput();
  return window;
}

}  // namespace

Video::Video() {
  SDL_SetMainReady();
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
    throw_sdl_error("open a window, as there is no display");
  // With no display, SDL falls back to a driver that shows nothing and never fails.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  const char* asked_for = SDL_GetHint("SDL_VIDEODRIVER");
  if ((driver == "offscreen" || driver == "dummy") &&
      (asked_for == nullptr || driver != asked_for)) {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    throw Error{"can't open a window: there is no display (check DISPLAY or WAYLAND_DISPLAY)"};
  }
}

Video::~Video() { SDL_QuitSubSystem(SDL_INIT_VIDEO); }

Window::State::State(WindowOptions window_options)
    : options{std::move(window_options)}, window{open_window(options)} {}

Window::State::~State() {
#ifdef __EMSCRIPTEN__
  page::close();
#else
  // SDL ends a wait by messaging the window over a second X11 connection. If the window is gone
  // before the server gets to that message, Xlib ends the whole process with an error.
  if (!has_waited) return;
  SDL_HideWindow(window.get());
  SDL_Delay(50);
#endif
}

/// SDL has one relative mode for the whole program, so the window with the focus decides it.
void Window::State::apply_relative_mouse() const {
  const SDL_Window* focus = SDL_GetKeyboardFocus();
  if (focus == nullptr || focus == window.get())
    SDL_SetRelativeMouseMode(relative_mouse ? SDL_TRUE : SDL_FALSE);
}

glm::ivec2 Window::State::frame_size() const {
  // A page stretches a frame that may not be resized.
  const bool fixed = in_browser && !options.resizable;
  return resolution.frame_size(fixed ? glm::ivec2{options.width, options.height}
                                     : presenter.window_pixels());
}

float Window::State::pixel_density() const {
  int width = 0;
  SDL_GetWindowSize(window.get(), &width, nullptr);
  return width > 0 ? static_cast<float>(frame_size().x) / static_cast<float>(width) : 1;
}

Window::Window(const WindowOptions& options) : state_{std::make_unique<State>(options)} {}
Window::~Window() = default;

void Window::close() { state_->input.closed = true; }
glm::ivec2 Window::size() const { return state_->frame_size(); }
float Window::pixel_density() const { return state_->pixel_density(); }
bool Window::needs_redraw() const {
  return state_->input.recent.needs_redraw || !state_->presented;
}
float Window::frame_seconds() const { return state_->frame_seconds; }

bool Window::held(Key key) const {
  return state_->input.keys_held[static_cast<std::size_t>(key)] || pressed(key);
}
bool Window::held(MouseButton button) const {
  return state_->input.buttons_held[static_cast<std::size_t>(button)] || pressed(button);
}
bool Window::pressed(Key key) const {
  return state_->input.recent.keys_pressed[static_cast<std::size_t>(key)];
}
bool Window::pressed(MouseButton button) const {
  return state_->input.recent.buttons_pressed[static_cast<std::size_t>(button)];
}
bool Window::released(MouseButton button) const {
  return state_->input.recent.buttons_released[static_cast<std::size_t>(button)];
}
float Window::axis(Key negative, Key positive) const {
  return (held(positive) ? 1.0f : 0.0f) - (held(negative) ? 1.0f : 0.0f);
}
bool Window::typed(char label) const { return state_->input.recent.labels_typed[label & 127]; }

glm::vec2 Window::mouse_position() const { return state_->input.mouse_position; }
glm::vec2 Window::mouse_motion() const { return state_->input.recent.mouse_motion; }
glm::vec2 Window::mouse_drag(MouseButton button) const {
  return state_->input.recent.mouse_drag[static_cast<std::size_t>(button)];
}
float Window::wheel() const { return state_->input.recent.wheel; }
std::span<const Touch> Window::touches() const { return state_->input.touches; }
std::span<const std::filesystem::path> Window::dropped_files() const {
  return state_->input.recent.dropped_files;
}
std::span<const SDL_Event* const> Window::sdl_events() const { return state_->event_pointers; }

void Window::set_title(const std::string& title) {
  SDL_SetWindowTitle(state_->window.get(), title.c_str());
}

#ifdef __EMSCRIPTEN__
// SDL would take the canvas out of the page's own layout.
// NOLINTBEGIN(readability-convert-member-functions-to-static)
void Window::set_full_screen(bool full_screen) { page::set_full_screen(full_screen); }
bool Window::full_screen() const { return page::full_screen(); }
// NOLINTEND(readability-convert-member-functions-to-static)
#else
void Window::set_full_screen(bool full_screen) {
  SDL_SetWindowFullscreen(state_->window.get(), full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}
bool Window::full_screen() const {
  return (SDL_GetWindowFlags(state_->window.get()) & SDL_WINDOW_FULLSCREEN) != 0;
}
#endif

void Window::set_relative_mouse(bool relative) {
  SDL_SetWindowGrab(state_->window.get(), relative ? SDL_TRUE : SDL_FALSE);
  state_->relative_mouse = relative;
  state_->apply_relative_mouse();
}

std::filesystem::path asset_path(std::string_view name) {
  const std::unique_ptr<char, decltype(&SDL_free)> folder{SDL_GetBasePath(), SDL_free};
  if (!folder) throw_sdl_error("find the program's folder");
  const std::filesystem::path program_folder{reinterpret_cast<const char8_t*>(folder.get())};
  return program_folder / "assets" / std::u8string{name.begin(), name.end()};
}

}  // namespace scanlight
