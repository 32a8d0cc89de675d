// A ChildProcess on Linux and macOS: `fork` makes a copy of this process, request and all.

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <mutex>
#include <utility>

#include "io/containment/child_job.hpp"

namespace scanlight {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// What counts towards RLIMIT_DATA. Zero on a system that doesn't say.
rlim_t memory_in_use() {
  rlim_t pages = 0;
  std::ifstream sizes{"/proc/self/statm"};
  for (int field = 0; field < 6; ++field) sizes >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

void start_ticking() {
  struct sigaction action{};
  action.sa_flags = SA_RESTART;
  action.sa_handler = [](int) { count_a_second(); };
  sigaction(SIGALRM, &action, nullptr);
  const itimerval each_second{{1, 0}, {1, 0}};
  setitimer(ITIMER_REAL, &each_second, nullptr);
}

/// The program's own signal handlers and terminal are not for the child.
void detach_from_parent() {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  for (int number = 1; number < NSIG; ++number) {
    if (std::signal(number, SIG_DFL) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  const int nowhere = open("/dev/null", O_WRONLY);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
}

[[noreturn]] void be_the_child(ChildProcess::Job job, std::string_view request,
                               std::FILE* pipe) noexcept {
  detach_from_parent();
  rlimit inherited{};
  getrlimit(RLIMIT_DATA, &inherited);
  const rlim_t in_use = memory_in_use();
  start_ticking();
  run_job(job, request, pipe, [&](std::uint64_t bytes) {
    const rlimit data{std::min<rlim_t>(in_use + bytes, inherited.rlim_cur), inherited.rlim_max};
    setrlimit(RLIMIT_DATA, &data);
  });
}

/// `status` is as waitpid gives it.
Failure cause_of_death(int status) {
  if (WIFEXITED(status)) return static_cast<Failure>(WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGXCPU) return Failure::processor_limit;
  const bool killed = WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM;
  return killed ? Failure::killed : Failure::crashed;
}

/// Moves an end of the pipe to a descriptor above the standard streams, which the child redirects,
/// and keeps it from being inherited by programs that other threads start.
File open_pipe_end(int descriptor, const char* mode) {
  File file{fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), mode), std::fclose};
  close(descriptor);
  return file;
}

}  // namespace

bool ChildProcess::can_start() { return true; }

ChildProcess::ChildProcess(Job job, std::string_view request) {
  // A child forked meanwhile by another thread would hold this pipe open.
  static std::mutex one_at_a_time;
  const std::lock_guard lock{one_at_a_time};
  std::array ends{-1, -1};
  const bool opened = pipe(ends.data()) == 0;
#ifdef __linux__
  fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);  // a larger pipe passes an image in fewer turns
#endif
  pipe_ = open_pipe_end(ends[0], "rb");
  const File writing = open_pipe_end(ends[1], "wb");
  id_ = opened && pipe_ && writing ? fork() : -1;
  if (id_ < 0) throw ReaderFailed{Failure::not_started};
  if (id_ == 0) {
    pipe_.reset();
    be_the_child(job, request, writing.get());
  }
}

Failure ChildProcess::finish() {
  const auto id = static_cast<pid_t>(std::exchange(id_, 0));
  // A child that has died keeps its exit status. One that is still at work is no longer wanted.
  int status = 0;
  if (id != 0 && waitpid(id, &status, WNOHANG) == 0) {
    kill(id, SIGKILL);
    while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
    }
  }
  return cause_of_death(status);
}

}  // namespace scanlight
