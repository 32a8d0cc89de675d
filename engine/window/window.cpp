#include <algorithm>
#include <chrono>
#include <scanlight/error.hpp>
#include <scanlight/window.hpp>
#include <thread>

#include "support/validation.hpp"
#include "window/input.hpp"
#include "window/mailbox.hpp"
#include "window/presenter.hpp"

namespace scanlight {
namespace {

using Clock = std::chrono::steady_clock;

static_assert(static_cast<int>(Key::digit_1) == SDL_SCANCODE_1 &&
              static_cast<int>(Key::right_bracket) == SDL_SCANCODE_RIGHTBRACKET &&
              static_cast<int>(Key::backslash) == SDL_SCANCODE_BACKSLASH &&
              static_cast<int>(Key::slash) == SDL_SCANCODE_SLASH &&
              static_cast<int>(Key::up) == SDL_SCANCODE_UP &&
              static_cast<int>(Key::alt) == SDL_SCANCODE_LALT);

/// Holds SDL's video subsystem open.
struct Video {
  Video() {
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
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video() { SDL_QuitSubSystem(SDL_INIT_VIDEO); }
};

SdlPointer<SDL_Window> open_window(const WindowOptions& options) {
  require_range("WindowOptions::width", options.width, 1, max_image_size);
  require_range("WindowOptions::height", options.height, 1, max_image_size);
  const Uint32 flags = SDL_WINDOW_ALLOW_HIGHDPI | (options.resizable ? SDL_WINDOW_RESIZABLE : 0);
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

struct Window::State {
  explicit State(const WindowOptions& options)
      : window{open_window(options)}, frames_per_second{options.frames_per_second} {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    // SDL ends a wait by messaging the window over a second X11 connection. If the window is gone
    // before the server gets to that message, Xlib ends the whole process with an error.
    if (!has_waited) return;
    SDL_HideWindow(window.get());
    SDL_Delay(50);
  }

  /// SDL has one relative mode for the whole program, so the window with the focus decides it.
  void apply_relative_mouse() const {
    const SDL_Window* focus = SDL_GetKeyboardFocus();
    if (focus == nullptr || focus == window.get())
      SDL_SetRelativeMouseMode(relative_mouse ? SDL_TRUE : SDL_FALSE);
  }

  [[nodiscard]] Clock::duration frame_period() const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window.get()), &mode);
    const double display_rate = mode.refresh_rate > 0 ? mode.refresh_rate : 60;
    const std::chrono::duration<double> period{
        1 / (frames_per_second > 0 ? frames_per_second : display_rate)};
    return std::chrono::duration_cast<Clock::duration>(period);
  }

  Video video;
  SdlPointer<SDL_Window> window;
  Presenter presenter{window.get()};
  Uint32 id = SDL_GetWindowID(window.get());
  Mailbox mailbox{id};
  Input input;
  std::deque<SharedEvent> events;
  std::vector<const SDL_Event*> event_pointers;
  float frames_per_second;
  float frame_seconds = 0;
  bool presented = false;
  bool has_waited = false;
  bool relative_mouse = false;
  Clock::time_point last_poll = Clock::now();
  Clock::time_point next_frame = last_poll;
};

Window::Window(const WindowOptions& options) : state_{std::make_unique<State>(options)} {}
Window::~Window() = default;

bool Window::poll() {
  State& state = *state_;
  state.events = state.mailbox.collect();
  state.event_pointers.clear();
  state.input.recent = {};
  const float density = pixel_density();
  for (const SharedEvent& event : state.events) {
    state.event_pointers.push_back(event.get());
    // What happens in a window that the program opened through SDL is passed on, but is not input.
    const Uint32 id = window_id_of(*event);
    if (id == state.id || id == 0) state.input.take(*event, density);
  }
  if (state.input.recent.gained_focus) state.apply_relative_mouse();

  const Clock::time_point now = Clock::now();
  state.frame_seconds =
      std::min(std::chrono::duration<float>{now - state.last_poll}.count(), 0.25f);
  state.last_poll = now;
  return !state.input.closed;
}

bool Window::wait(double timeout_seconds) {
  const bool has_news = !state_->mailbox.empty() || state_->input.has_tap();
  if (state_->presented && !state_->input.closed && !has_news) {
    SDL_WaitEventTimeout(nullptr, timeout_seconds < 0
                                      ? -1
                                      : static_cast<int>(std::min(timeout_seconds, 1e6) * 1000));
    state_->has_waited = true;
    state_->last_poll = Clock::now();  // time asleep is not frame time
  }
  return poll();
}

void Window::present() {
  State& state = *state_;
  state.presenter.present();
  state.presented = true;
  // SDL's vsync can't be relied on to wait. A late frame moves the schedule rather than rushing the
  // next.
  state.next_frame = std::max(state.next_frame + state.frame_period(), Clock::now());
  std::this_thread::sleep_until(state.next_frame);
}

float Window::pixel_density() const {
  int width = 0;
  SDL_GetWindowSize(state_->window.get(), &width, nullptr);
  return width > 0
             ? static_cast<float>(state_->presenter.size_in_pixels().x) / static_cast<float>(width)
             : 1;
}

void Window::close() { state_->input.closed = true; }
FrameView Window::frame() { return state_->presenter.frame(); }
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
std::span<const std::filesystem::path> Window::dropped_files() const {
  return state_->input.recent.dropped_files;
}
std::span<const SDL_Event* const> Window::sdl_events() const { return state_->event_pointers; }

void Window::set_title(const std::string& title) {
  SDL_SetWindowTitle(state_->window.get(), title.c_str());
}
void Window::set_full_screen(bool full_screen) {
  SDL_SetWindowFullscreen(state_->window.get(), full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}
bool Window::full_screen() const {
  return (SDL_GetWindowFlags(state_->window.get()) & SDL_WINDOW_FULLSCREEN) != 0;
}

void Window::set_relative_mouse(bool relative) {
  SDL_SetWindowGrab(state_->window.get(), relative ? SDL_TRUE : SDL_FALSE);
  state_->relative_mouse = relative;
  state_->apply_relative_mouse();
}

}  // namespace scanlight
