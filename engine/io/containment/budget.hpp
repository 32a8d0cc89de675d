#pragma once

// What a contained reader may use, and what to tell the user when it is stopped.

#include <cstdint>
#include <stdexcept>

namespace scanlight {

/// It grows with the files that the reader opens.
struct Budget {
  std::uint64_t file_bytes = 0;

  /// A second for each 2^18 bytes is 4 seconds for each megabyte.
  [[nodiscard]] constexpr std::int64_t seconds() const {
    return 4 + static_cast<std::int64_t>(file_bytes >> 18);
  }
  [[nodiscard]] std::uint64_t memory() const { return (std::uint64_t{4} << 30) + 100 * file_bytes; }
};

/// The values are also a child process's exit statuses.
enum class Failure {
  crashed = 1,
  out_of_memory = 70,
  out_of_time,
  processor_limit,
  killed,
  not_started
};

/// A limit says nothing about the file, so only a crash is put down to damage.
constexpr const char* cause_of(Failure failure) {
  switch (failure) {
    case Failure::out_of_memory: return "reading it ran out of memory";
    case Failure::out_of_time:
      return "reading it did not finish in time: the limit is 4 seconds, plus 4 for each megabyte";
    case Failure::processor_limit: return "reading it reached the system's limit on processor time";
    case Failure::killed:
      return "its reader was killed, perhaps by the system's limit on memory or time";
    case Failure::not_started: return "its reader could not be started";
    case Failure::crashed: break;
  }
  return "its reader crashed; it may be damaged or cut short";
}

/// Not an Error, which is a reader's own verdict on one file: after this there are no more results.
struct ReaderFailed : std::runtime_error {
  explicit ReaderFailed(Failure failure) : std::runtime_error{cause_of(failure)} {}
};

}  // namespace scanlight
