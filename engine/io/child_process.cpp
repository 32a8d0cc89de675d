#include "io/child_process.hpp"

#ifdef _WIN32

scanlight::Draft scanlight::read_in_child(const std::function<Draft(const Allowance&)>& read) {
  return read({});
}

#else

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <memory>
#include <new>
#include <scanlight/error.hpp>

#include "io/draft_transfer.hpp"

namespace scanlight {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

constexpr int out_of_memory = 3;

/// What counts towards RLIMIT_DATA. Zero on a system that doesn't say.
rlim_t memory_in_use() {
  rlim_t pages = 0;
  std::ifstream sizes{"/proc/self/statm"};
  for (int field = 0; field < 6; ++field) sizes >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

/// Time is the processor's, so that a busy machine or a slow disk fails no sound file.
class Limits {
 public:
  Limits() { getrlimit(RLIMIT_DATA, &inherited_); }

  void allow_for(std::size_t file_bytes) {
    const rlim_t seconds = 4 + 2 * ((bytes_ += file_bytes) >> 20);
    const rlim_t memory = in_use_ + (rlim_t{4} << 30) + 100 * bytes_;
    const rlimit data{std::min(memory, inherited_.rlim_cur), inherited_.rlim_max};
    setrlimit(RLIMIT_DATA, &data);
    const time_t used = std::clock() / CLOCKS_PER_SEC;
    const itimerval timer{{}, {std::max<time_t>(static_cast<time_t>(seconds) - used, 1), 0}};
    setitimer(ITIMER_PROF, &timer, nullptr);
    alarm(static_cast<unsigned>(30 * seconds));  // a deadlock uses no processor time
  }

 private:
  rlimit inherited_{};
  rlim_t in_use_ = memory_in_use();
  rlim_t bytes_ = 0;
};

/// The program's own signal handlers and terminal are not for the child.
void cut_ties() {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  for (int number = 1; number < NSIG; ++number) {
    if (std::signal(number, SIG_DFL) == SIG_IGN && number != SIGALRM && number != SIGPROF)
      std::signal(number, SIG_IGN);
  }
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  std::set_new_handler([] { _exit(out_of_memory); });
  const int nowhere = open("/dev/null", O_WRONLY);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
}

/// The answer is an error's message, empty if there was none, and then the draft.
[[noreturn]] void answer(const std::function<Draft(const Allowance&)>& read,
                         std::FILE* pipe) noexcept {
  cut_ties();
  Limits limits;
  limits.allow_for(0);
  std::string error;
  Draft draft;
  try {
    draft = read([&](std::size_t file_bytes) { limits.allow_for(file_bytes); });
  } catch (const std::bad_alloc&) {
    _exit(out_of_memory);
  } catch (const std::exception& failure) {
    error = *failure.what() != 0 ? failure.what() : "its importer gave no reason";
  }
  DraftTransfer{[&](const void* data, std::size_t size) {
    if (size > 0 && std::fwrite(data, size, 1, pipe) != 1) _exit(1);
  }}(error, draft);
  _exit(std::fflush(pipe));
}

/// Waits for the child, at the latest when it goes out of scope.
class Child {
 public:
  explicit Child(pid_t id) : id_{id} {}
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { wait(); }

  std::string cause_of_death() {
    const int status = wait();
    if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM))
      return "reading it did not finish in time; it may be damaged or cut short";
    if (WIFEXITED(status) && WEXITSTATUS(status) == out_of_memory)
      return "reading it ran out of memory; it may be damaged";
    return "its importer crashed; it may be damaged or cut short";
  }

 private:
  int wait() {
    int status = 0;
    while (id_ > 0 && waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    id_ = 0;
    return status;
  }

  pid_t id_;
};

/// Kept above the standard streams, even if those are closed, and from programs that others start.
File own_end(int descriptor, const char* mode) {
  File file{fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), mode), std::fclose};
  close(descriptor);
  return file;
}

}  // namespace

Draft read_in_child(const std::function<Draft(const Allowance&)>& read) {
  std::array ends{-1, -1};
  const bool opened = pipe(ends.data()) == 0;
  File reading = own_end(ends[0], "rb"), writing = own_end(ends[1], "wb");
  const pid_t id = opened && reading && writing ? fork() : -1;
  if (id < 0) throw Error{"no process could be started to read it"};
  if (id == 0) {
    reading.reset();
    answer(read, writing.get());
  }

  Child child{id};
  const File pipe = std::move(reading);  // closed first, so that a child still writing gives up
  writing.reset();
  std::string error;
  Draft draft;
  DraftTransfer{[&](void* data, std::size_t size) {
    for (char* next = static_cast<char*>(data); size > 0; std::clearerr(pipe.get())) {
      const std::size_t got = std::fread(next, 1, size, pipe.get());
      if (got < size && (std::feof(pipe.get()) != 0 || errno != EINTR))
        throw Error{child.cause_of_death()};
      next += got;
      size -= got;
    }
  }}(error, draft);
  if (!error.empty()) throw Error{error};
  return draft;
}

}  // namespace scanlight

#endif
