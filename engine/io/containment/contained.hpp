#pragma once

#include <optional>
#include <scanlight/error.hpp>

#include "io/containment/child_process.hpp"
#include "io/containment/transfer.hpp"

namespace scanlight {

/// The results of read(0), read(1) and so on, from a child process or from this one.
template <class Result>
class Contained {
 public:
  using Read = std::function<Result(std::size_t index, const Allowance&)>;

  Contained(bool in_child, std::size_t count, Read read) : read_{std::move(read)} {
    if (!in_child || !ChildProcess::available) return;
    child_.emplace([&](const ChildProcess::Send& send, const Allowance& allow_for) {
      for (std::size_t index = 0; index < count; ++index) answer(index, send, allow_for);
    });
  }

  /// Throws if the read did, or ChildFailed.
  [[nodiscard]] Result next() {
    if (!child_) return read_(next_++, {});
    bool failed = false;
    std::string cause;
    Result result;
    Transfer{[&](void* data, std::size_t size) { child_->receive(data, size); }}(failed, cause,
                                                                                 result);
    if (failed) throw Error{cause};
    return result;
  }

 private:
  void answer(std::size_t index, const ChildProcess::Send& send, const Allowance& allow_for) {
    bool failed = false;
    std::string cause;
    Result result;
    try {
      result = read_(index, allow_for);
    } catch (const std::runtime_error& error) {
      failed = true;
      cause = error.what();
    }
    Transfer{send}(failed, cause, result);
  }

  Read read_;
  std::size_t next_ = 0;
  std::optional<ChildProcess> child_;
};

}  // namespace scanlight
