#include "io/containment/child_process.hpp"

#ifdef _WIN32

namespace scanlight {

// Never made: see `available`.
ChildProcess::ChildProcess(const std::function<void(const Send&, const Allowance&)>& /*job*/) {}
void ChildProcess::receive(void* /*data*/, std::size_t /*size*/) {}
int ChildProcess::finish() { return 0; }

}  // namespace scanlight

#else

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <fstream>
#include <mutex>
#include <new>
#include <utility>

namespace scanlight {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// The child's exit statuses.
constexpr int out_of_memory = 3;
constexpr int out_of_time = 4;

/// What counts towards RLIMIT_DATA. Zero on a system that doesn't say.
rlim_t memory_in_use() {
  rlim_t pages = 0;
  std::ifstream sizes{"/proc/self/statm"};
  for (int field = 0; field < 6; ++field) sizes >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

/// Counts down in ticks, not by the clock, so that a program that was suspended loses no time.
std::atomic<std::int64_t> seconds_left = 4;
std::atomic<bool> waiting_for_parent = false;

void start_ticking() {
  struct sigaction action{};
  action.sa_flags = SA_RESTART;
  action.sa_handler = [](int) {
    if (!waiting_for_parent && --seconds_left <= 0) _exit(out_of_time);
  };
  sigaction(SIGALRM, &action, nullptr);
  const itimerval each_second{{1, 0}, {1, 0}};
  setitimer(ITIMER_REAL, &each_second, nullptr);
}

/// The child's limits on time and memory, which grow with the bytes that it reads.
class Limits {
 public:
  Limits() {
    getrlimit(RLIMIT_DATA, &inherited_);
    allow_for(0);
    start_ticking();
  }

  void allow_for(std::size_t file_bytes) {
    const rlim_t before = std::exchange(bytes_, bytes_ + file_bytes);
    // A second for each 2^18 bytes is 4 seconds for each megabyte.
    seconds_left += static_cast<std::int64_t>((bytes_ >> 18) - (before >> 18));
    const rlim_t memory = in_use_ + (rlim_t{4} << 30) + 100 * bytes_;
    const rlimit data{std::min(memory, inherited_.rlim_cur), inherited_.rlim_max};
    setrlimit(RLIMIT_DATA, &data);
  }

 private:
  rlimit inherited_{};
  rlim_t in_use_ = memory_in_use();
  rlim_t bytes_ = 0;
};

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
  std::set_new_handler([] { _exit(out_of_memory); });
  const int nowhere = open("/dev/null", O_WRONLY);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
}

[[noreturn]] void run(const std::function<void(const ChildProcess::Send&, const Allowance&)>& job,
                      std::FILE* pipe) noexcept {
  detach_from_parent();
  Limits limits;
  const auto send = [&](const void* data, std::size_t size) {
    waiting_for_parent = true;
    if (size > 0 && std::fwrite(data, size, 1, pipe) != 1) _exit(1);
    waiting_for_parent = false;
  };
  try {
    job(send, [&](std::size_t file_bytes) {
      waiting_for_parent = true;
      std::fflush(pipe);  // so that a crash is put down to the right file
      waiting_for_parent = false;
      limits.allow_for(file_bytes);
    });
  } catch (const std::bad_alloc&) {
    _exit(out_of_memory);
  } catch (...) {
    _exit(1);
  }
  waiting_for_parent = true;
  _exit(std::fflush(pipe));
}

/// A limit says nothing about the file, so only a crash is put down to damage.
const char* cause_of_death(int status) {
  if (WIFEXITED(status) && WEXITSTATUS(status) == out_of_time)
    return "reading it did not finish in time: the limit is 4 seconds, plus 4 for each megabyte";
  if (WIFEXITED(status) && WEXITSTATUS(status) == out_of_memory)
    return "reading it ran out of memory";
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
    return "reading it reached the system's limit on processor time";
  if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM))
    return "its reader was killed, perhaps by the system's limit on memory or time";
  return "its reader crashed; it may be damaged or cut short";
}

/// Moves an end of the pipe to a descriptor above the standard streams, which the child redirects,
/// and keeps it from being inherited by programs that other threads start.
File open_pipe_end(int descriptor, const char* mode) {
  File file{fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), mode), std::fclose};
  close(descriptor);
  return file;
}

}  // namespace

ChildProcess::ChildProcess(const std::function<void(const Send&, const Allowance&)>& job) {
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
  if (id_ < 0) throw ChildFailed{"no process could be started to read it"};
  if (id_ == 0) {
    pipe_.reset();
    run(job, writing.get());
  }
}

void ChildProcess::receive(void* data, std::size_t size) {
  for (char* next = static_cast<char*>(data); size > 0; std::clearerr(pipe_.get())) {
    const std::size_t got = std::fread(next, 1, size, pipe_.get());
    if (got < size && (std::feof(pipe_.get()) != 0 || errno != EINTR))
      throw ChildFailed{cause_of_death(finish())};
    next += got;
    size -= got;
  }
}

int ChildProcess::finish() {
  if (id_ == 0) return 0;
  // A child that has died keeps its exit status. One that is still at work is no longer wanted.
  int status = 0;
  if (waitpid(id_, &status, WNOHANG) == 0) {
    kill(id_, SIGKILL);
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
  }
  id_ = 0;
  return status;
}

}  // namespace scanlight

#endif
