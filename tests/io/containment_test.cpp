#include <csignal>
#include <new>

#include "io/child_process.hpp"
#include "io/models.hpp"

using namespace test;

namespace {

std::string verdict_on(const std::function<void()>& read) {
  return error_from([&] {
    static_cast<void>(sl::read_in_child([&](const sl::Allowance&) {
      read();
      return sl::Draft{};
    }));
  });
}

}  // namespace

TEST_CASE("a reader that throws, crashes, hangs or takes all the memory becomes an error") {
  CHECK(verdict_on([] {}).empty());
  CHECK(verdict_on([] { throw sl::Error{"no such vertex"}; }) == "no such vertex");
  CHECK(contains(verdict_on([] { std::raise(SIGABRT); }), "crashed"));
  CHECK(contains(verdict_on([] {
                   for (const volatile bool forever = true; forever;) {
                   }
                 }),
                 "in time"));
#ifndef SCANLIGHT_SANITIZED  // a sanitizer's allocator stops the program instead
  CHECK(contains(verdict_on([] { ::operator delete(::operator new(std::size_t{6} << 30)); }),
                 "out of memory"));
#endif
}
