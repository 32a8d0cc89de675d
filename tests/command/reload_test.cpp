#include "command/crate.hpp"
#include "command/desktop.hpp"

using namespace test;

TEST_SUITE_BEGIN("desktop");

namespace {

struct Reloading : Desktop {
  std::string view = "--size=320x240 --eye=0.5,0.5,3 --target=0.5,0.5,0 ";

  void open(const std::string& model) {
    write_crate(folder);
    view += model;
    start("scanlight " + view);
    REQUIRE(comes_to_show(picture(view)));
  }

  /// Whether saving this changes the picture, and the window follows.
  bool follows(const std::string& name, const std::string& bytes) {
    const sl::Framebuffer before = picture(view);
    folder.write(name, bytes);
    const sl::Framebuffer after = picture(view);
    return before != after && comes_to_show(after);
  }

  bool comes_to_say(const std::string& text) {
    return eventually([&] { return contains(folder.read(".log"), text); });
  }
};

}  // namespace

TEST_CASE_FIXTURE(Reloading, "the viewer reloads when a texture or an MTL is saved, or appears") {
  open("crate.obj");
  CHECK(follows("crate.ppm", "P3 1 1 1 0 1 0"));
  folder.write("crate.mtl", "newmtl wood\nmap_Kd art/later.ppm\n");
  REQUIRE(comes_to_say("'art/later.ppm' is missing"));
  CHECK(follows("art/later.ppm", "P3 1 1 1 0 0 1"));
  CHECK(follows("art/later.ppm", "P3 1 1 1 1 1 0"));
}

TEST_CASE_FIXTURE(Reloading, "the viewer reloads when a buffer is saved, even after a bad save") {
  open("crate.gltf");
  CHECK(follows("crate.bin", crate_buffer(0.5f)));
  folder.write("crate.bin", "half");
  REQUIRE(comes_to_say("cut short"));
  folder.write("crate.bin", crate_buffer(0.25f));
  CHECK(comes_to_show(picture(view)));
}

TEST_SUITE_END();
