#include "io/trial.hpp"

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <cerrno>
#include <csignal>
#include <new>
#include <scanlight/error.hpp>

namespace scanlight {

#ifdef _WIN32

void try_in_child(std::size_t /*file_bytes*/, const std::function<void()>& /*read*/) {}

#else

namespace {

constexpr int out_of_memory = 3;

[[noreturn]] void run_limited(std::size_t file_bytes, rlim_t held_bytes,
                              const std::function<void()>& read) noexcept {
  const rlim_t most_bytes = held_bytes + (rlim_t{4} << 30) + 100 * rlim_t{file_bytes};
  const rlimit memory{most_bytes, most_bytes}, no_core_file{0, 0};
  setrlimit(RLIMIT_DATA, &memory);
  setrlimit(RLIMIT_CORE, &no_core_file);
  std::set_new_handler([] { _exit(out_of_memory); });
  close(STDERR_FILENO);  // a failed assertion would print
  // The program's own handlers are not for the child.
  for (const int number : {SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGILL, SIGSEGV})
    std::signal(number, SIG_DFL);
  alarm(static_cast<unsigned>(4 + 2 * (file_bytes >> 20)));
  read();
  _exit(0);
}

}  // namespace

void try_in_child(std::size_t file_bytes, const std::function<void()>& read) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const pid_t child = fork();
  if (child < 0) throw Error{"no process could be started to read it"};
  if (child == 0) run_limited(file_bytes, static_cast<rlim_t>(usage.ru_maxrss) * 1024, read);

  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw Error{"the process that read it was lost"};
  }
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
    throw Error{"reading it did not finish in time; it may be damaged or cut short"};
  if (WIFSIGNALED(status)) throw Error{"its importer crashed; it may be damaged or cut short"};
  if (WEXITSTATUS(status) == out_of_memory)
    throw Error{"it asks for more memory than its size can explain; it may be damaged"};
}

#endif

}  // namespace scanlight
