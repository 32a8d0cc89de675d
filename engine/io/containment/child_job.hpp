#pragma once

// The child's side of a ChildProcess, as far as it is the same on every system.

#include "io/containment/child_process.hpp"

namespace scanlight {

/// Call once a second, from any thread or a signal handler. Ends the process if its time is up.
/// Time is counted in these ticks, not by the clock, so a program that was suspended loses none.
void count_a_second();

/// Does the job, writes its answers to the pipe, and ends the process. `limit_memory` is called
/// with the Budget's bytes whenever that grows.
[[noreturn]] void run_job(ChildProcess::Job job, std::string_view request, std::FILE* pipe,
                          const std::function<void(std::uint64_t)>& limit_memory) noexcept;

}  // namespace scanlight
