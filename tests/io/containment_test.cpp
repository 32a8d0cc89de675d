#include <algorithm>
#include <csignal>
#include <iostream>
#include <new>
#include <thread>

#include "io/containment/contained.hpp"
#include "io/models.hpp"

using namespace test;

namespace {

enum class Mishap {
  none,
  error,
  abort,
  bad_address,
  endless_recursion,
  hang,
  kill,
  processor_limit,
  greed
};

// NOLINTNEXTLINE(misc-no-recursion)
int dig(const volatile int* above) {
  const volatile int depth = *above + 1;
  return depth < 0 ? 0 : dig(&depth) + depth;
}

sl::Image read_with(Mishap mishap, const sl::Allowance& /*allow_for*/) {
  const volatile int zero = 0;
  volatile int* volatile nowhere = nullptr;
  switch (mishap) {
    case Mishap::none: std::cout << "a reader's chatter" << std::endl; break;  // NOLINT(*-endl)
    case Mishap::error: throw sl::Error{"no such vertex"};
    case Mishap::abort: std::abort();
    case Mishap::bad_address: *nowhere = 1; break;
    case Mishap::endless_recursion: dig(&zero); break;
    case Mishap::hang: std::this_thread::sleep_for(std::chrono::minutes{1}); break;
#ifdef SIGXCPU
    case Mishap::kill: std::raise(SIGKILL); break;
    case Mishap::processor_limit: std::raise(SIGXCPU); break;
#endif
    default: ::operator delete(::operator new(std::size_t{zero == 0 ? 6144U : 0U} << 20));
  }
  return {7, 9, {}};
}

using Reader = sl::Contained<Mishap, sl::Image, read_with>;

std::string verdict_on(Mishap mishap) {
  return error_from([&] {
    const sl::Image image = Reader::read_one(true, mishap);
    CHECK(image.height == 9);
  });
}

/// A limit is no sign of damage.
bool blames_only(const std::string& verdict, const char* limit) {
  return contains(verdict, limit) && !contains(verdict, "damaged");
}

}  // namespace

TEST_CASE("a reader that throws, crashes or hangs becomes an error" *
          doctest::skip(!has_processes)) {
  CHECK(verdict_on(Mishap::none).empty());
  CHECK(verdict_on(Mishap::error) == "no such vertex");
  CHECK(contains(verdict_on(Mishap::abort), "crashed"));
  CHECK(contains(verdict_on(Mishap::bad_address), "crashed"));
  CHECK(contains(verdict_on(Mishap::endless_recursion), "crashed"));
  CHECK(blames_only(verdict_on(Mishap::hang), "in time"));
#ifdef SIGXCPU
  CHECK(blames_only(verdict_on(Mishap::kill), "killed"));
  CHECK(blames_only(verdict_on(Mishap::processor_limit), "processor time"));
#endif
}

// A sanitizer's allocator stops the program instead, and Wine ignores a limit on memory.
#if !defined(SCANLIGHT_SANITIZED) && defined(__linux__)
TEST_CASE("a reader that takes all the memory becomes an error") {
  CHECK(blames_only(verdict_on(Mishap::greed), "out of memory"));
}
#endif

TEST_CASE_FIXTURE(Workshop, "a JPEG that overruns stb_image's tables is an error in a child" *
                                doctest::skip(!has_processes)) {
  // One Huffman table that claims 255 codes of each of its 16 lengths.
  std::string jpeg(5007, '\xFF');
  std::ranges::copy(std::string_view{"\xFF\xD8\xFF\xC4\x10\x03\0", 7}, jpeg.begin());
  const std::filesystem::path path = folder.write("a.jpg", jpeg);
  CHECK(
      contains(error_from([&] { static_cast<void>(sl::load_image(path, {.try_in_child = true})); }),
               "a.jpg"));
}

TEST_CASE_FIXTURE(Workshop, "formats whose readers can crash need a child, under any name") {
  const std::string md5 =
      "MD5Version 10\ncommandline \"\"\n\nnumJoints 1\nnumMeshes 1\n\njoints {\n";
  for (const char* name : {"a.md5mesh", "a.MD5ANIM", "a.cob", "a.scn", "a.lws", "a.mdl", "a.ogex",
                           "a.smd", "a.vta", "renamed.dat", "renamed.xml", "renamed"})
    CHECK_MESSAGE(contains(refusal(name, md5), "try_in_child"), name);

  const std::filesystem::path whole = folder.write(
      "a.smd",
      "version 1\nnodes\n0 \"root\" -1\nend\nskeleton\ntime 0\n0 0 0 0 0 0 0\nend\n"
      "triangles\nskin\n0 0 0 0 0 0 1 0 0\n0 1 0 0 0 0 1 1 0\n0 0 1 0 0 0 1 0 1\nend\n");
  CHECK(sl::load_model(whole, {.try_in_child = true}).parts()[0].mesh.triangle_count() == 1);
  // "Metric" is one of the words by which Assimp knows OGEX.
  CHECK(load("a.obj", "o Metric\n" + obj_vertices + obj_faces).parts().size() == 1);
}
