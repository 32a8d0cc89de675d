// Blocking the signals would not do: a mask is for one thread, and any other would take them.

#include "io/files/deferred_signals.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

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

#endif

std::mutex mutex;
int deferrals = 0;  // several threads may be saving at once
std::atomic<int> pending_signal = 0;

void keep_for_later(int number) {
  int none = 0;
  pending_signal.compare_exchange_strong(none, number);
}

}  // namespace

DeferredSignals::DeferredSignals() {
  const std::lock_guard lock{mutex};
  if (deferrals++ > 0) return;
  for (const int number : ending_signals) replace_handler(number, SIG_DFL, keep_for_later);
}

DeferredSignals::~DeferredSignals() {
  const std::lock_guard lock{mutex};
  if (--deferrals > 0) return;
  for (const int number : ending_signals) replace_handler(number, keep_for_later, SIG_DFL);
  if (const int number = pending_signal.exchange(0); number != 0) std::raise(number);
}

}  // namespace scanlight
