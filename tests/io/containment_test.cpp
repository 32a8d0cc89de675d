#include <csignal>
#include <new>
#include <thread>

#include "io/containment/contained.hpp"
#include "io/models.hpp"

using namespace test;

namespace {

std::string verdict_on(const std::function<void()>& read) {
  return error_from([&] {
    static_cast<void>(sl::Contained<sl::Image>{
        true, 1, [&](std::size_t, const sl::Allowance&) {
          read();
          return sl::Image{};
        }}.next());
  });
}

}  // namespace

TEST_CASE("a reader that throws, crashes, hangs or takes all the memory becomes an error") {
  CHECK(verdict_on([] {}).empty());
  CHECK(verdict_on([] { throw sl::Error{"no such vertex"}; }) == "no such vertex");
  CHECK(contains(verdict_on([] { std::raise(SIGABRT); }), "crashed"));
  CHECK(contains(verdict_on([] { std::this_thread::sleep_for(std::chrono::minutes{1}); }),
                 "in time"));
#ifndef SCANLIGHT_SANITIZED  // a sanitizer's allocator stops the program instead
  CHECK(contains(verdict_on([] { ::operator delete(::operator new(std::size_t{6} << 30)); }),
                 "out of memory"));
#endif
}

TEST_CASE_FIXTURE(Workshop, "a JPEG that overruns stb_image's tables is an error in a child") {
  // One Huffman table that claims 255 codes of each of its 16 lengths.
  const std::string jpeg = std::string{"\xFF\xD8\xFF\xC4\x10\x03\0", 7} + std::string(5000, '\xFF');
  const std::filesystem::path path = folder.write("a.jpg", jpeg);
  CHECK(
      contains(error_from([&] { static_cast<void>(sl::load_image(path, {.try_in_child = true})); }),
               "a.jpg"));
}
