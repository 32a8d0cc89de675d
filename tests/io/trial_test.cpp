#include "io/trial.hpp"

#include <doctest/doctest.h>

#include <csignal>
#include <new>
#include <thread>

#include "support/files.hpp"

namespace {

std::string verdict_on(const std::function<void()>& read) {
  return test::error_from([&] { scanlight::try_in_child(0, read); });
}

}  // namespace

TEST_CASE("a reader that crashes, hangs or takes all the memory becomes an error") {
  CHECK(verdict_on([] {}).empty());
  CHECK(test::contains(verdict_on([] { std::raise(SIGABRT); }), "crashed"));
  CHECK(test::contains(verdict_on([] { std::this_thread::sleep_for(std::chrono::minutes{1}); }),
                       "in time"));
  CHECK(test::contains(verdict_on([] { ::operator delete(::operator new(std::size_t{64} << 30)); }),
                       "more memory"));
}
