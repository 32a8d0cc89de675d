#include <algorithm>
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
  // A limit is no sign of damage.
  const auto blames_only = [](const std::string& verdict, const char* limit) {
    return contains(verdict, limit) && !contains(verdict, "damaged");
  };
  CHECK(blames_only(verdict_on([] { std::this_thread::sleep_for(std::chrono::minutes{1}); }),
                    "in time"));
#ifndef _WIN32
  CHECK(blames_only(verdict_on([] { std::raise(SIGKILL); }), "killed"));
  CHECK(blames_only(verdict_on([] { std::raise(SIGXCPU); }), "processor time"));
#endif
#ifndef SCANLIGHT_SANITIZED  // a sanitizer's allocator stops the program instead
  CHECK(blames_only(verdict_on([] { ::operator delete(::operator new(std::size_t{6} << 30)); }),
                    "out of memory"));
#endif
}

TEST_CASE_FIXTURE(Workshop, "a JPEG that overruns stb_image's tables is an error in a child") {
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
