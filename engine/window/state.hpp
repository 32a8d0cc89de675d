#pragma once

#include <chrono>
#include <optional>
#include <scanlight/window.hpp>

#include "window/input.hpp"
#include "window/mailbox.hpp"
#include "window/resolution.hpp"

#ifdef __EMSCRIPTEN__
#include "window/browser/presenter.hpp"
#else
#include "window/desktop/presenter.hpp"
#endif

namespace scanlight {

/// Holds SDL's video subsystem open.
struct Video {
  Video();
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video();
};

struct Window::State {
  using Clock = std::chrono::steady_clock;

  explicit State(WindowOptions window_options);
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State();

  void apply_relative_mouse() const;
  [[nodiscard]] glm::ivec2 frame_size() const;
  [[nodiscard]] float pixel_density() const;

  // These are in frame_loop.cpp.
  [[nodiscard]] Clock::duration frame_period() const;
  [[nodiscard]] bool has_news() const;
  void take_events();
  void sleep(double timeout_seconds);
  void present();
  void keep_pace();
  [[nodiscard]] bool is_due();
  bool take_turn(const std::function<void()>& each_frame);

  WindowOptions options;
  Video video;
  SdlPointer<SDL_Window> window;
  Presenter presenter{window.get()};
  Resolution resolution;
  Uint32 id = SDL_GetWindowID(window.get());
  Mailbox mailbox{id};
  Input input;
  std::deque<SharedEvent> events;
  std::vector<const SDL_Event*> event_pointers;
  float frame_seconds = 0;
  int polls_in_turn = 0;
  bool presented = false;       ///< Ever.
  bool frame_is_taken = false;  ///< And not yet presented.
  bool running = false;         ///< Inside `run`.
  bool paced = false;           ///< This turn of `run` has waited for the next.
  bool has_waited = false;
  bool relative_mouse = false;
  std::optional<double> rest_seconds;  ///< What `rest` was last told, until that rest is over.
  Clock::time_point last_poll = Clock::now();
  Clock::time_point next_frame = last_poll;
};

}  // namespace scanlight
