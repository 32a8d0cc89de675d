// Blocking the signals would not do: a mask is for one thread, and any other would take them.

#include "io/files/deferred_signals.hpp"

#include <array>
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <mutex>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace scanlight {
namespace {

using Handler = void (*)(int);

#ifdef _WIN32

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGBREAK};

/// Changes a signal's handler only if it is `expected`.
void replace_handler(int number, Handler expected, Handler wanted) {
  const Handler current = std::signal(number, wanted);
  if (current != expected) std::signal(number, current);
}

int own_process() { return 0; }  // there is no fork, so it is always the same one
void send_to_own_process(int number) { std::raise(number); }

#else

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGXCPU, SIGXFSZ};

/// Changes a signal's handler only if it is `expected`.
void replace_handler(int number, Handler expected, Handler wanted) {
  struct sigaction action{};
  sigaction(number, nullptr, &action);
  if (action.sa_handler != expected) return;
  action.sa_handler = wanted;
  action.sa_flags = SA_RESTART;
  sigaction(number, &action, nullptr);
}

int own_process() { return getpid(); }

/// `raise` would send it to this thread alone, which may have it blocked.
void send_to_own_process(int number) { kill(getpid(), number); }

#endif

struct Shared {
  std::mutex mutex;
  std::condition_variable signal_was_sent;
};

/// Made on first use, like all that needs a constructor here: see child_process_windows.cpp.
Shared& shared() {
  static Shared one;
  return one;
}

int deferrals = 0;  // several threads may be saving at once
std::atomic<int> deferring_process = 0;
std::atomic<int> pending_signal = 0;

void keep_for_later(int number) {
  // A child that was forked in the middle of a save has this handler, but no save to wait for.
  if (own_process() != deferring_process) {
    std::signal(number, SIG_DFL);
    send_to_own_process(number);
    return;
  }
  int none = 0;
  pending_signal.compare_exchange_strong(none, number);
}

}  // namespace

DeferredSignals::DeferredSignals() {
  std::unique_lock lock{shared().mutex};
  // Otherwise saves that keep overlapping could put a signal off for ever.
  shared().signal_was_sent.wait(lock, [] { return deferrals == 0 || pending_signal == 0; });
  if (deferrals++ > 0) return;
  deferring_process = own_process();
  for (const int number : ending_signals) replace_handler(number, SIG_DFL, keep_for_later);
}

DeferredSignals::~DeferredSignals() {
  const std::lock_guard lock{shared().mutex};
  if (--deferrals > 0) return;
  for (const int number : ending_signals) replace_handler(number, keep_for_later, SIG_DFL);
  if (const int number = pending_signal.exchange(0); number != 0) send_to_own_process(number);
  shared().signal_was_sent.notify_all();
}

}  // namespace scanlight
