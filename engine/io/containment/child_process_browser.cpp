// A web page can't start a process, nor wait for a worker. The viewer, which can get on with other
// things meanwhile, has a worker of its own: see demos/viewer/browser.

#include <iostream>
#include <utility>

#include "io/containment/child_process.hpp"

namespace scanlight {

bool ChildProcess::can_start() {
  static bool has_told = false;
  if (!std::exchange(has_told, true))
    std::cerr << "scanlight: a browser has no child processes, so try_in_child reads in the page\n";
  return false;
}

ChildProcess::ChildProcess(Job /*job*/, std::string_view /*request*/) {
  throw ReaderFailed{Failure::not_started};
}

Failure ChildProcess::finish() {
  id_ = 0;
  return Failure::not_started;
}

}  // namespace scanlight
