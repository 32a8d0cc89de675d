#pragma once

namespace scanlight {

/// While one of these exists, a signal that would end the program, such as Ctrl-C's, waits. It is
/// raised again when the last one goes. Signals that the program handles or ignores are left alone.
class DeferredSignals {
 public:
  DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals();
};

}  // namespace scanlight
