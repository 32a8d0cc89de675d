#pragma once

#include <optional>
#include <vector>

#include "io/containment/answer.hpp"
#include "io/containment/child_process.hpp"

namespace scanlight {

/// What `Read` makes of each request in turn, in a child process or in this one.
template <class Request, class Result, Result (*Read)(Request, const Allowance&)>
class Contained {
 public:
  Contained(bool in_child, std::vector<Request> requests) {
    if (in_child && ChildProcess::can_start()) child_.emplace(serve, to_bytes(requests));
    if (!child_) requests_ = std::move(requests);
  }

  [[nodiscard]] static Result read_one(bool in_child, Request request) {
    std::vector<Request> requests;
    requests.push_back(std::move(request));
    return Contained{in_child, std::move(requests)}.next();
  }

  /// Throws if the read did, or ReaderFailed.
  [[nodiscard]] Result next() {
    if (!child_) return Read(std::move(requests_[next_++]), {});
    Answer<Result> answer;
    Transfer{[&](void* data, std::size_t size) { child_->receive(data, size); }}(answer);
    return answer.take();
  }

 private:
  static void serve(std::string_view bytes, const ChildProcess::Send& send,
                    const Allowance& allow_for) {
    for (Request& request : from_bytes<std::vector<Request>>(bytes)) {
      auto answer = Answer<Result>::from([&] { return Read(std::move(request), allow_for); });
      Transfer{send}(answer);
    }
  }

  std::vector<Request> requests_;
  std::size_t next_ = 0;
  std::optional<ChildProcess> child_;
};

using ImageReader = Contained<DraftImage, Image, decode>;

}  // namespace scanlight
