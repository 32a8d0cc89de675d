#pragma once

// Keeps a parser's crashes, endless loops and appetite for memory out of the caller's process.

#include <cstdio>
#include <functional>
#include <memory>
#include <stdexcept>

#include "io/files/read_file.hpp"

namespace scanlight {

/// Not an Error, which is a reader's own verdict on one file: after this there are no more results.
struct ChildFailed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A copy of this process that does one job, within limits, and sends bytes back.
class ChildProcess {
 public:
#ifdef _WIN32
  static constexpr bool available = false;
#else
  static constexpr bool available = true;
#endif

  using Send = std::function<void(const void* data, std::size_t size)>;

  explicit ChildProcess(const std::function<void(const Send&, const Allowance&)>& job);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { finish(); }

  /// Throws ChildFailed, with the cause, if the child died first.
  void receive(void* data, std::size_t size);

 private:
  /// Ends the child if it is still running, and returns its status as waitpid gives it.
  int finish();

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe_{nullptr, nullptr};
  int id_ = 0;
};

}  // namespace scanlight
