#include "command/desktop.hpp"

using namespace test;

TEST_SUITE_BEGIN("desktop");

TEST_CASE_FIXTURE(Desktop, "keys 1 to 4 show the same pictures as --mode, and Escape quits") {
  start("scanlight --size=320x240");
  CHECK(comes_to_show(picture("--size=320x240")));
  int key = 0;
  for (const std::string mode : {"wireframe", "flat", "gouraud", "phong"}) {
    send("key " + std::to_string(++key));
    CHECK(comes_to_show(picture("--size=320x240 --mode=" + mode)));
    CHECK(contains(title(), "Scanlight - " + mode));
  }
  send("key Escape");
  CHECK_MESSAGE(exits_with("0"), folder.read(".status"), folder.read(".log"));
}

TEST_CASE_FIXTURE(
    Desktop, "the mouse, the fly keys and the turntable move the camera, and Enter puts it back") {
  const sl::Framebuffer home = picture("--size=320x240");
  start("scanlight --size=320x240");
  REQUIRE(comes_to_show(home));
  for (const char* input :
       {"mousedown 1 mousemove_relative 30 5 mouseup 1",
        "mousedown 3 mousemove_relative 9 9 mouseup 3", "click 4", "key space"}) {
    INFO(input);
    send(input);
    CHECK(stops_showing(home));
    send("key Return");
    CHECK(comes_to_show(home));
  }
  send("keydown w");
  CHECK(stops_showing(home));
  send("keyup w key Return");
  CHECK(comes_to_show(home));
  send("key h");
  CHECK(stops_showing(home));
  send("key h");
  CHECK(comes_to_show(home));
}

TEST_CASE_FIXTURE(Desktop, "F12 saves the scene and never overwrites") {
  write_flag();
  const sl::Framebuffer expected = picture("flag.obj --size=320x240");
  folder.write("scanlight-001.png", "precious");
  start("scanlight flag.obj --size=320x240");
  REQUIRE(comes_to_show(expected));
  send("key F12");
  REQUIRE(eventually([&] { return contains(folder.read(".log"), "saved"); }));
  CHECK(sl::load_image(folder / "scanlight-002.png") == expected);
  CHECK(folder.read("scanlight-001.png") == "precious");
}

TEST_CASE_FIXTURE(
    Desktop, "the window survives quick resizes and being hidden, and keeps its aspect ratio") {
  write_flag();
  const std::string view = "flag.obj --eye=0,0,4 --target=0,0,0 ";
  start("scanlight " + view + "--size=320x240");
  for (const char* size : {"1 1", "3840 2160", "333 7", "500 200"})
    send("windowsize " + window + " " + size);
  send("windowunmap --sync " + window + " windowmap --sync " + window);
  CHECK(comes_to_show(picture(view + "--size=500x200")));
}

TEST_SUITE_END();
