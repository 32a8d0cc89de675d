#include <nlohmann/json.hpp>

#include "command/desktop.hpp"

using namespace test;

TEST_CASE_FIXTURE(Shell, "--explain agrees with the picture, as text and as JSON") {
  const glm::ivec3 color = rgb(picture("--size=160x90").pixel(37, 54));
  const auto story =
      nlohmann::json::parse(run("scanlight --size=160x90 --explain=37,54 --json").out);
  CHECK(story["color"] == nlohmann::json{color.r, color.g, color.b});
  CHECK(story["fragments"][0]["name"] == "sphere");
  CHECK(contains(run("scanlight --size=160x90 --explain=37,54").out, "N.L = "));
  CHECK(run("scanlight --size=160x90 --explain=160,0").status == 2);
}

TEST_CASE_FIXTURE(Shell, "--compare checks a student's picture") {
  write_flag();
  const std::string command =
      "scanlight flag.obj --eye=0,0,4 --target=0,0,0 --ortho=2 --light=none --ambient=1,1,1 "
      "--compare=mine.ppm ";
  folder.write("mine.ppm", "P3\n# mine\n2 2\n100\n100 0 0  100 0 0\n0 0 100  0 0 100\n");
  CHECK(run(command).status == 0);

  folder.write("mine.ppm", "P3 2 2 255 255 0 0  255 0 0  0 0 255  0 9 255");
  const Outcome outcome = run(command + "--difference=where.png");
  CHECK(outcome.status == 3);
  CHECK(contains(outcome.out, "Pixel (1, 1) is (0, 0, 255)"));
  CHECK(rgb(sl::load_image(folder / "where.png").pixel(1, 1)).r > 150);
  CHECK(sl::load_image(folder / "where.png").pixel(0, 1) == black);
  CHECK(run(command + "--tolerance=9").status == 0);
  CHECK(run(command + "--allow=25").status == 0);
  CHECK(run(command + "--size=3x3 --allow=50").status == 3);

  folder.write("mine.ppm", "P3 2 2 255 0 0 255  0 0 255  255 0 0  255 0 0");
  CHECK(contains(run(command).out, "upside down"));
  folder.write("mine.ppm", "P3 2 2 255 0 0");
  CHECK(run(command).status == 1);
}

TEST_CASE_FIXTURE(Shell, "--frames writes one turn") {
  write_flag();
  const std::string view = "flag.obj --size=40x30 --target=0,0,0 ";
  CHECK(contains(run("scanlight " + view + "--eye=1,0,4 --frames=4 -o turn.png").errors, "4/4"));
  CHECK(difference(sl::load_image(folder / "turn-0002.png"), picture(view + "--eye=4,0,-1")) <= 1);
  CHECK(std::filesystem::exists(folder / "turn-0004.png"));
}

TEST_CASE_FIXTURE(Shell, "the three terms add up to the picture") {
  write_flag();
  const std::string view = "flag.obj --size=9x9 --diffuse=0.4,0.4,0.4 --shininess=2 --term=";
  int sum = 0;
  for (const char* term : {"ambient", "diffuse", "specular"}) {
    const int part = rgb(picture(view + term).pixel(4, 3)).r;
    CHECK(part > 10);
    sum += part;
  }
  CHECK(std::abs(rgb(picture(view + "all").pixel(4, 3)).r - sum) <= 2);
}

TEST_CASE_FIXTURE(Shell, "every lesson runs, and its pictures differ from each other") {
  int lessons = 0;
  for (const auto& entry : std::filesystem::directory_iterator{SCANLIGHT_BIN_DIR}) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with("lesson_")) continue;
    INFO(name);
    ++lessons;
    REQUIRE(run(name + " out.png").status == 0);
    const sl::Framebuffer image = sl::load_image(folder / "out.png");
    const int last = image.width() - 300;
    int differing = 0;
    for (int i = 30 * 300; i < 300 * 300; ++i)
      differing += image.pixel(i % 300, i / 300) != image.pixel(last + i % 300, i / 300) ? 1 : 0;
    CHECK(differing > 1000);
  }
  CHECK(lessons == 11);
}

TEST_CASE_FIXTURE(Shell, "--break-at stops gdb where the visible fragment is shaded") {
  const std::string flags = " --size=160x90 --break-at=37,54";
  const Outcome alone = run("scanlight" + flags);
  CHECK(alone.status == 0);
  CHECK(contains(alone.errors, "tools/debug"));

  const std::string out =
      run("gdb -batch -nx -x '" SCANLIGHT_SOURCE_DIR
          "/tools/gdb/scanlight.py' -ex run -ex backtrace -ex 'print x' -ex 'print y' "
          "-ex 'print draw.mesh->name' -ex step "
#ifdef __clang__
          "-ex step "  // its trap stops a line sooner
#endif
          "-ex 'break blinn_phong<float>' -ex continue -ex 'up 2' "
          "-ex 'print point.normal' -ex 'info locals' -ex delete -ex continue --args "
          "scanlight_debuggable" +
          flags)
          .out;
  INFO(out);
  std::size_t last = 0;
  for (const char* expected :
       {"#0", "draw_fragment", "#1", "fill_span", "#2", "walk_edges", "#3", "draw_triangle", "#4",
        "render_stepwise", "$1 = 37", "$2 = 54", "sphere", "shade_fragment<", "light_point<float",
        "$4 = (", "diffuse = (0, 0, 0)", "exited normally"}) {
    last = out.find(expected, last);
    REQUIRE_MESSAGE(last != std::string::npos, std::string{expected});
  }
  CHECK_FALSE(contains(out.substr(out.find("$1")), "optimized out"));
}

TEST_CASE_FIXTURE(Shell, "a pixel takes few steps in gdb, and only its own triangles are drawn") {
  folder.write("steps.py", R"(
gdb.execute("break draw_triangle")
gdb.execute("ignore 1 1000000")
gdb.execute("run")
steps = 0
while "draw_fragment" in gdb.execute("backtrace", to_string=True):
    gdb.execute("step", to_string=True)
    steps += 1
gdb.execute("continue")
print("steps", steps, "triangles", gdb.breakpoints()[0].hit_count)
)");
  // The pixel is on the sphere, so the line of sight meets its front, its back and the floor.
  for (const auto& [mode, most_steps] : {std::pair{"flat", 20}, {"gouraud", 35}, {"phong", 70}}) {
    const std::string out =
        run("gdb -batch -nx -x '" SCANLIGHT_SOURCE_DIR
            "/tools/gdb/scanlight.py' -x steps.py --args "
            "scanlight_debuggable --size=160x90 --break-at=37,54 --light='point at=0,3,6' --mode=" +
            std::string{mode})
            .out;
    INFO(out);
    REQUIRE(contains(out, "\nsteps "));
    std::istringstream words{out.substr(out.find("\nsteps "))};
    std::string word;
    int steps = 0, triangles = 0;
    words >> word >> steps >> word >> triangles;
    CHECK(steps > 5);
    CHECK(steps <= most_steps);
    CHECK(triangles == 3);
  }
}

TEST_SUITE_BEGIN("desktop");

TEST_CASE_FIXTURE(
    Desktop,
    "the classroom keys match their flags, and C prints a command that gives the same view") {
  const std::string size = "--size=400x300 ";
  start("scanlight " + size);
  REQUIRE(comes_to_show(picture(size)));
  for (const auto& [keys, flags] :
       {std::pair{"v", "--view=depth"},
        {"v v v v v g", "--term=ambient"},
        {"y i", "--term=ambient --hidden=painter --affine"},
        {"g y y i n k bracketleft",
         "--term=diffuse --show-normals=face --cull=back --crease=45"}}) {
    for (std::istringstream words{keys}; words.good();) {
      std::string key;
      words >> key;
      send("key " + key + " sleep 0.1");
    }
    CHECK_MESSAGE(comes_to_show(picture(size + flags)), std::string{flags});
  }

  send(
      "mousedown 1 mousemove_relative 30 9 mouseup 1 sleep 0.2 keydown Shift_L mousedown 1 "
      "mousemove_relative 60 0 mouseup 1 sleep 0.2 keyup Shift_L key F12 key c");
  REQUIRE(eventually([&] { return contains(folder.read(".log"), "--light="); }));
  REQUIRE(run("eval \"$(grep -e --light= .log) -o again.png\"").status == 0);
  CHECK(sl::load_image(folder / "again.png") == sl::load_image(folder / "scanlight-001.png"));
}

TEST_CASE_FIXTURE(Desktop,
                  "a click explains, 5 shows four modes, M replays and P opens the panel") {
  const sl::Framebuffer home = picture("--size=400x300");
  start("scanlight --size=400x300");
  REQUIRE(comes_to_show(home));
  for (const std::string key : {"m", "p"}) {
    send("key " + key);
    CHECK(stops_showing(home));
    send("key " + key);
    CHECK(comes_to_show(home));
  }
  send("click 1");
  const std::string story = run("scanlight --size=400x300 --explain=100,100").out;
  CHECK(eventually([&] { return contains(folder.read(".log"), story); }));

  const sl::Pixel flat = picture("--size=200x150 --mode=flat").pixel(170, 110);
  send("key 5");
  CHECK(eventually([&] { return screen().pixel(370, 110) == flat; }));
}

TEST_CASE_FIXTURE(Desktop,
                  "a model reloads when it is saved, and a broken save keeps the old one") {
  write_flag();
  const std::string view = "flag.obj --size=320x240 --eye=0,0,4 --target=0,0,0";
  start("scanlight " + view);
  REQUIRE(comes_to_show(picture(view)));
  folder.write("flag.obj", replaced(folder.read("flag.obj"), "0 0 1\n", "0 1 0\n") + "\n");
  const sl::Framebuffer changed = picture(view);
  CHECK(comes_to_show(changed));
  folder.write("flag.obj", "f 1 2 3\n");
  REQUIRE(eventually([&] { return contains(folder.read(".log"), "can't load"); }));
  send("key Return");
  CHECK(comes_to_show(changed));
}

TEST_SUITE_END();
