#include "io/containment/child_job.hpp"

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <new>

namespace scanlight {
namespace {

constinit std::atomic<std::int64_t> seconds_used = 0, seconds_allowed = Budget{}.seconds();
constinit std::atomic<bool> waiting_for_parent = false;

[[noreturn]] void fail(Failure failure) { std::_Exit(static_cast<int>(failure)); }

}  // namespace

void count_a_second() {
  if (!waiting_for_parent && ++seconds_used >= seconds_allowed) fail(Failure::out_of_time);
}

void run_job(ChildProcess::Job job, std::string_view request, std::FILE* pipe,
             const std::function<void(std::uint64_t)>& limit_memory) noexcept {
  std::set_new_handler([] { fail(Failure::out_of_memory); });
  const auto send = [&](const void* data, std::size_t size) {
    waiting_for_parent = true;
    if (size > 0 && std::fwrite(data, size, 1, pipe) != 1) fail(Failure::crashed);
    waiting_for_parent = false;
  };
  Budget budget;
  const auto allow_for = [&](std::size_t file_bytes) {
    waiting_for_parent = true;
    std::fflush(pipe);  // so that a crash is put down to the right file
    waiting_for_parent = false;
    budget.file_bytes += file_bytes;
    seconds_allowed = budget.seconds();
    limit_memory(budget.memory());
  };
  try {
    allow_for(0);
    job(request, send, allow_for);
  } catch (const std::bad_alloc&) {
    fail(Failure::out_of_memory);
  } catch (...) {
    fail(Failure::crashed);
  }
  waiting_for_parent = true;
  std::_Exit(std::fflush(pipe));
}

void ChildProcess::receive(void* data, std::size_t size) {
  for (char* next = static_cast<char*>(data); size > 0; std::clearerr(pipe_.get())) {
    const std::size_t got = std::fread(next, 1, size, pipe_.get());
    if (got < size && (std::feof(pipe_.get()) != 0 || errno != EINTR)) throw ReaderFailed{finish()};
    next += got;
    size -= got;
  }
}

}  // namespace scanlight
