#pragma once

// Keeps a parser's crashes, endless loops and appetite for memory out of the caller's process.
// Each system has a source file of its own, and child_job.cpp holds what they share.

#include <cstdio>
#include <functional>
#include <memory>
#include <string_view>

#include "io/containment/budget.hpp"
#include "io/files/read_file.hpp"

namespace scanlight {

/// Another process of this program that does one job, within a Budget, and sends bytes back.
class ChildProcess {
 public:
  /// False in a browser, where the whole page is contained instead.
  [[nodiscard]] static bool can_start();

  using Send = std::function<void(const void* data, std::size_t size)>;

  /// On Windows the child starts afresh, so the request has to hold all that the job needs.
  using Job = void (*)(std::string_view request, const Send& send, const Allowance& allow_for);

  ChildProcess(Job job, std::string_view request);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { finish(); }

  /// Throws ReaderFailed, with the cause, if the child died first.
  void receive(void* data, std::size_t size);

 private:
  /// Ends the child if it is still running. If it had died, returns why.
  Failure finish();

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe_{nullptr, nullptr};
  std::intptr_t id_ = 0;  // a process ID, or on Windows a handle
};

}  // namespace scanlight
