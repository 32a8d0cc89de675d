#pragma once

#include <SDL.h>

#include <deque>
#include <memory>

namespace scanlight {

/// One event can go to several windows. The last to let go of it frees any text that it carries.
using SharedEvent = std::shared_ptr<const SDL_Event>;

/// SDL's ID for the window that an event happened to; 0 if it happened to none, as SDL_QUIT does.
[[nodiscard]] Uint32 window_id_of(const SDL_Event& event);

/// The events that are waiting for one window.
///
/// SDL has a single queue for the whole program. Whichever window is polled empties that queue into
/// all the mailboxes, so no window takes or loses another's events.
class Mailbox {
 public:
  explicit Mailbox(Uint32 window_id);
  Mailbox(const Mailbox&) = delete;
  Mailbox& operator=(const Mailbox&) = delete;
  ~Mailbox();

  /// All that has come since the last call, oldest first.
  [[nodiscard]] std::deque<SharedEvent> collect();

  /// Says nothing of what is still in SDL's queue.
  [[nodiscard]] bool empty() const { return events_.empty(); }

 private:
  static void deliver(const SharedEvent& event);

  Uint32 window_id_;
  std::deque<SharedEvent> events_;
};

}  // namespace scanlight
