#include "window/mailbox.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace scanlight {
namespace {

/// A window that is never polled keeps only its latest events, as many as SDL's own queue holds.
constexpr std::size_t most_events = 65535;

std::vector<Mailbox*>& all_mailboxes() {
  // It is never destroyed, as a global Window could outlive it.
  static auto& mailboxes = *new std::vector<Mailbox*>;
  return mailboxes;
}

void free_event(const SDL_Event* event) {
  if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) SDL_free(event->drop.file);
  delete event;
}

}  // namespace

Uint32 window_id_of(const SDL_Event& event) {
  switch (event.type) {
    case SDL_WINDOWEVENT: return event.window.windowID;
    case SDL_KEYDOWN:
    case SDL_KEYUP: return event.key.windowID;
    case SDL_TEXTEDITING: return event.edit.windowID;
    case SDL_TEXTINPUT: return event.text.windowID;
    case SDL_MOUSEMOTION: return event.motion.windowID;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return event.button.windowID;
    case SDL_MOUSEWHEEL: return event.wheel.windowID;
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION: return event.tfinger.windowID;
    case SDL_DROPBEGIN:
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
    case SDL_DROPCOMPLETE: return event.drop.windowID;
    default: break;
  }
  // A program that pushes its own event need not fill in the window.
  const bool names_a_window =
      event.type >= SDL_USEREVENT && SDL_GetWindowFromID(event.user.windowID) != nullptr;
  return names_a_window ? event.user.windowID : 0;
}

Mailbox::Mailbox(Uint32 window_id) : window_id_{window_id} { all_mailboxes().push_back(this); }
Mailbox::~Mailbox() { std::erase(all_mailboxes(), this); }

std::deque<SharedEvent> Mailbox::collect() {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) deliver({new SDL_Event{event}, free_event});
  return std::exchange(events_, {});
}

void Mailbox::deliver(const SharedEvent& event) {
  const Uint32 id = window_id_of(*event);
  if (id != 0 && SDL_GetWindowFromID(id) == nullptr) return;  // that window is gone
  const auto is_owner = [&](const Mailbox* mailbox) { return mailbox->window_id_ == id; };
  const bool has_owner = std::any_of(all_mailboxes().begin(), all_mailboxes().end(), is_owner);
  for (Mailbox* mailbox : all_mailboxes()) {
    if (has_owner && !is_owner(mailbox)) continue;
    if (mailbox->events_.size() == most_events) mailbox->events_.pop_front();
    mailbox->events_.push_back(event);
  }
}

}  // namespace scanlight
