// The loop of a program with a window: take input, draw, present, and wait for the next frame. On a
// desktop the program does the waiting. A browser does it itself, and calls the program back.

#include <algorithm>
#include <thread>
#include <utility>

#include "window/state.hpp"

#ifdef __EMSCRIPTEN__
#include "window/browser/page.hpp"
#endif

namespace scanlight {
namespace {

using Seconds = std::chrono::duration<float>;

#ifdef __EMSCRIPTEN__
/// Passes on, as SDL's events, what the page has seen and SDL has not.
void add_page_events(Uint32 window_id) {
  SDL_Event event{};
  if (page::take_redraw()) {
    event.type = SDL_WINDOWEVENT;
    event.window.windowID = window_id;
    event.window.event = SDL_WINDOWEVENT_EXPOSED;
    SDL_PushEvent(&event);
  }
  while (const std::optional<std::string> path = page::take_dropped()) {
    event.drop = {SDL_DROPFILE, 0, SDL_strdup(path->c_str()), window_id};
    SDL_PushEvent(&event);
  }
}
#endif

}  // namespace

Window::State::Clock::duration Window::State::frame_period() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window.get()), &mode);
  const double display_rate = mode.refresh_rate > 0 ? mode.refresh_rate : 60;
  const std::chrono::duration<double> period{
      1 / (options.frames_per_second > 0 ? options.frames_per_second : display_rate)};
  return std::chrono::duration_cast<Clock::duration>(period);
}

bool Window::State::has_news() const {
  return !presented || input.closed || !mailbox.empty() || input.has_tap();
}

void Window::State::take_events() {
  events = mailbox.collect();
  event_pointers.clear();
  input.start_poll(pixel_density(), frame_size());
  for (const SharedEvent& event : events) {
    event_pointers.push_back(event.get());
    // What happens in a window that the program opened through SDL is passed on, but is not input.
    const Uint32 event_id = window_id_of(*event);
    if (event_id == id || event_id == 0) input.take(*event);
  }
  if (input.recent.gained_focus) apply_relative_mouse();

  const Clock::time_point now = Clock::now();
  frame_seconds = std::min(Seconds{now - last_poll}.count(), 0.25f);
  last_poll = now;
}

void Window::State::sleep(double timeout_seconds) {
  if (has_news()) return;
  SDL_WaitEventTimeout(
      nullptr, timeout_seconds < 0 ? -1 : static_cast<int>(std::min(timeout_seconds, 1e6) * 1000));
  has_waited = true;
  last_poll = Clock::now();  // time asleep is not frame time
}

void Window::State::present() {
  presenter.present();
  presented = true;
  frame_is_taken = false;
  if (options.adapt_resolution) {
    resolution.adapt({.work = Seconds{Clock::now() - last_poll}.count(), .interval = frame_seconds},
                     std::max(Seconds{frame_period()}.count(), 1.0f / 60),
                     presenter.window_pixels());
  }
  keep_pace();
}

void Window::State::keep_pace() {
  // SDL's vsync can't be relied on to wait. A late frame moves the schedule rather than rushing the
  // next.
  next_frame = std::max(next_frame + frame_period(), in_browser ? last_poll : Clock::now());
  paced = true;
  if (!in_browser) std::this_thread::sleep_until(next_frame);
}

/// Whether the program is to have this turn. A desktop sleeps until it is.
bool Window::State::is_due() {
#ifdef __EMSCRIPTEN__
  add_page_events(id);
  const Clock::time_point now = Clock::now();
  // Refreshes come a little early or late, and to miss one is to wait for the whole of the next.
  if (options.frames_per_second > 0 && now + std::chrono::milliseconds{4} < next_frame)
    return false;
  if (rest_seconds && !has_news() && SDL_HasEvents(SDL_QUIT, SDL_LASTEVENT) == SDL_FALSE) {
    has_waited = true;
    if (*rest_seconds < 0 || Seconds{now - last_poll}.count() < *rest_seconds) return false;
  }
  if (std::exchange(has_waited, false)) last_poll = now;  // time asleep is not frame time
#else
  if (rest_seconds) sleep(*rest_seconds);
#endif
  rest_seconds.reset();
  return true;
}

/// Returns whether the window is still open.
bool Window::State::take_turn(const std::function<void()>& each_frame) {
  if (!is_due()) return true;
  take_events();
  if (input.closed) return false;
  frame_is_taken = paced = false;
  polls_in_turn = 0;
  each_frame();
  if (frame_is_taken) present();
  if (!paced && !(rest_seconds && presented)) keep_pace();
  return !input.closed;
}

void Window::run(const std::function<void()>& each_frame) {
  if (std::exchange(state_->running, true)) throw Error{"Window::run was called inside itself"};
  const std::unique_ptr<bool, void (*)(bool*)> until_the_end{
      &state_->running, [](bool* running) { *running = false; }};
#ifdef __EMSCRIPTEN__
  page::run([&] { return state_->take_turn(each_frame); });
#else
  while (state_->take_turn(each_frame)) {
  }
#endif
}

void Window::rest(double timeout_seconds) { state_->rest_seconds = timeout_seconds; }

bool Window::poll() {
  if (in_browser && !state_->running)
    throw Error{"a loop around Window::poll would freeze a web page; give its body to Window::run"};
  if (state_->running && ++state_->polls_in_turn > 16)
    throw Error{
        "a loop around Window::poll inside Window::run would never end; return, and be called "
        "again"};
  if (!state_->running) state_->take_events();
  return !state_->input.closed;
}

bool Window::wait(double timeout_seconds) {
  if (state_->running) rest(timeout_seconds);
  if (!state_->running && !in_browser) state_->sleep(timeout_seconds);
  return poll();
}

FrameView Window::frame() {
  state_->frame_is_taken = true;
  return state_->presenter.frame(size());
}

void Window::present() { state_->present(); }

}  // namespace scanlight
