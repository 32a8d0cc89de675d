#include <nlohmann/json.hpp>

#include "command/shell.hpp"

using namespace test;

TEST_CASE_FIXTURE(Shell, "the flags set the camera, the lights and the material") {
  write_flag();
  const std::string front =
      "flag.obj --size=9x9 --eye=0,0,4 --target=0,0,0 --ortho=4 --background=0,1,0 ";
  const sl::Framebuffer image = picture(front + "--light=none --ambient=1,1,1");
  CHECK(image.pixel(4, 3) == red);
  CHECK(image.pixel(4, 5) == blue);
  CHECK(count(image, green) == 81 - 25);

  const std::string dark = front + "--ambient=0,0,0 --specular=0,0,0 --diffuse=0.5,1,1 ";
  CHECK(rgb(picture(dark + "--light='directional dir=-3,0,-4 color=1,1,1'").pixel(4, 3)).r == 102);
  CHECK(rgb(picture(dark + "--light='point at=0,0.444,2 attenuation=0,0,1' --light='spot "
                           "at=0,0.444,1 dir=0,0,-1 angle=9'")
                .pixel(4, 3))
            .r == 159);
  CHECK(count(picture(front + "--eye=0,0,-4 --cull=back"), green) == 81);
  CHECK(count(picture(front + "--far=3"), green) == 81);
  CHECK(picture(front + "--background=1,1,1,0").pixel(0, 0) == 0);
}

TEST_CASE_FIXTURE(Shell, "the built-in scene differs in each mode, and not between the drivers") {
  sl::Framebuffer last{160, 90};
  for (const std::string mode : {"wireframe", "flat", "gouraud", "phong"}) {
    const sl::Framebuffer image = picture("--size=160x90 --mode=" + mode);
    CHECK(difference(image, last) > 40);
    CHECK(difference(image, picture("--size=160x90 --stepwise --mode=" + mode)) == 0);
    last = image;
  }
}

TEST_CASE_FIXTURE(Shell, "--stats and --bench print JSON") {
  write_flag();
  const auto report =
      nlohmann::json::parse(run("scanlight flag.obj --mode=flat --stats --bench=3").out);
  CHECK(report["triangles"] == 4);
  CHECK(report["lighting_calls"] == 2);
  CHECK(report["median_ms"].is_number());
}

TEST_CASE_FIXTURE(Shell, "exit statuses") {
  CHECK(contains(run("scanlight --help").out, "--light"));
  CHECK(run("scanlight --version").out.starts_with("scanlight "));
  for (const std::string flags :
       {"--size=0x5", "--size=99999x1", "--mode=toon", "--eye=1,2", "--eye=nan,0,0", "--fov=180",
        "--light=point", "--light='directional dir=0,0,0'", "--near=5 --far=2", "--diffuse=2,0,0",
        "--threads=-1", "--unknown", "-o a.jpg"}) {
    const Outcome outcome = run("scanlight --stats " + flags);
    CHECK_MESSAGE(outcome.status == 2, flags);
    CHECK_FALSE(outcome.errors.empty());
  }

  folder.write("kept.png", "old");
  const Outcome missing = run("scanlight absent.obj -o kept.png");
  CHECK(missing.status == 1);
  CHECK(contains(missing.errors, "absent.obj"));
  CHECK(folder.read("kept.png") == "old");
  CHECK(run("scanlight --size=8x8 -o no/folder.png").status == 1);

  const Outcome no_display =
      run("env -u DISPLAY -u WAYLAND_DISPLAY XDG_RUNTIME_DIR=. timeout 20 scanlight");
  CHECK(no_display.status == 1);
  CHECK(contains(no_display.errors, "no display"));
}

TEST_CASE_FIXTURE(Shell, "an output that can't be finished leaves the old file, and a pipe works") {
  folder.write("kept.ppm", "old");
  CHECK(run("ulimit -f 4; scanlight --size=200x200 -o kept.ppm").status == 1);
  CHECK(folder.read("kept.ppm") == "old");
  CHECK(run("ls -A | grep tmp").out.empty());
  CHECK(run("scanlight --size=8x8 -o /dev/full").status == 1);
  CHECK(run("scanlight --size=8x8 -o /dev/stdout | head -c 4").out == "\x89PNG");
}

TEST_CASE_FIXTURE(Shell, "running out of memory is an error") {
  const Outcome outcome =
      run("ulimit -v 900000; scanlight --threads=2 --size=16384x16384 -o a.png");
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.errors, "out of memory"));
}

TEST_CASE_FIXTURE(Shell, "a model can't make us wait on a pipe, or write to the terminal") {
  folder.write(
      "a.obj",
      "mtllib pipe.mtl\nmtllib /dev/zero\nmtllib a\x1B[2Jb\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const Outcome outcome = run("mkfifo pipe.mtl && timeout 60 scanlight a.obj --stats");
  CHECK(outcome.status == 0);
  CHECK(contains(outcome.errors, "'a?[2Jb' is missing"));
  CHECK(run("timeout 60 scanlight pipe.mtl --stats").status == 1);
}

TEST_CASE_FIXTURE(Shell,
                  "--side-by-side gives each mode a quarter, and explains a pixel in its own") {
  const sl::Framebuffer all = picture("--size=160x90 --side-by-side");
  const sl::Framebuffer gouraud = picture("--size=80x45 --mode=gouraud");
  int differing = 0;
  for (int i = 0; i < 80 * 45; ++i)
    differing += all.pixel(i % 80, 45 + i / 80) != gouraud.pixel(i % 80, i / 80) ? 1 : 0;
  CHECK(differing == 0);
  CHECK(run("scanlight --size=160x90 --side-by-side --explain=40,70").out ==
        run("scanlight --size=80x45 --mode=gouraud --explain=40,25").out);
}
