// The programs in the zip for Windows, under Wine. tests/windows/run unpacks it, names its folder
// in SCANLIGHT_ZIP, and runs these. The Linux command is their reference.

#include "command/desktop.hpp"

using namespace test;

TEST_SUITE_BEGIN("wine");

namespace {

struct Wine : Desktop {
  const std::string command = "wine \"$SCANLIGHT_ZIP/scanlight.exe\" ";

  sl::Framebuffer windows_picture(const std::string& arguments) {
    const Outcome outcome = run(command + "-o windows.png " + arguments);
    REQUIRE_MESSAGE(outcome.status == 0, outcome.errors);
    return sl::load_image(folder / "windows.png");
  }

  /// A square with a green texture.
  void write_sign(const std::string& model, const std::string& texture) {
    folder.write(model,
                 "mtllib a.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nusemtl m\nf 1/1 "
                 "2/1 3/1 4/1\n");
    folder.write(std::filesystem::path{model}.replace_filename("a.mtl"),
                 "newmtl m\nmap_Kd " + texture + "\n");
  }
};

const std::string green_image = "P3 1 1 255 0 255 0\n";
const std::string unlit = " --size=32x32 --light=none --ambient=1,1,1";

}  // namespace

TEST_CASE_FIXTURE(Wine, "Windows has every CPU target, and each draws what it does on Linux") {
  for (const sl::CpuTarget target : sl::supported_targets()) {
    const std::string flags = "--size=320x180 --shadows --cpu=" + std::string{name_of(target)};
    CHECK_MESSAGE(windows_picture(flags) == picture(flags), flags);
  }
}

TEST_CASE_FIXTURE(Wine, "paths and arguments are Unicode") {
  write_sign("Модели 🧊/看板.obj", "grün.ppm");
  folder.write("Модели 🧊/grün.ppm", green_image);
  const Outcome outcome = run(command + "'Модели 🧊\\看板.obj' -o 'Εικόνα 🧊.png'" + unlit);
  CHECK(outcome.errors == "");
  CHECK(sl::load_image(folder / "Εικόνα 🧊.png").pixel(16, 16) == green);
  CHECK(contains(run(command + "無い.obj --stats").errors, "無い.obj"));

  run("cd 'Модели 🧊' && cmake -E tar cf ../箱.zip --format=zip .");
  CHECK(windows_picture("箱.zip" + unlit).pixel(16, 16) == green);
}

TEST_CASE_FIXTURE(Wine,
                  "a texture is found by its drive, and a name that is not UTF-8 is only missing") {
  const std::string texture = folder.write("far/away/b.ppm", green_image).string();
  write_sign("near/a.obj", "Z:" + replaced(texture, "/", "\\"));
  CHECK(windows_picture("near/a.obj" + unlit).pixel(16, 16) == green);

  write_sign("near/a.obj", "gr\xFCn.ppm");
  const Outcome outcome = run(command + "near/a.obj --stats");
  CHECK(outcome.status == 0);
  CHECK(contains(outcome.errors, "is missing"));
}

TEST_CASE_FIXTURE(Wine, "a reader that crashes gives the command an error, and loses no file") {
  std::string frames = "xof 0303txt 0032\n";
  for (int depth = 0; depth < 200000; ++depth) frames += "Frame a {\n";
  folder.write("deep.x", frames);
  folder.write("kept.png", "old");
  const Outcome outcome = run(command + "deep.x -o kept.png");
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.errors, "its reader crashed"));
  CHECK(folder.read("kept.png") == "old");
}

TEST_CASE_FIXTURE(Wine, "a save replaces the old file whole, and never writes into it") {
  folder.write("a.png", "old");
  REQUIRE(run("ln a.png other-name && " + command + "--size=8x8 -o a.png").status == 0);
  CHECK(sl::load_image(folder / "a.png").width() == 8);
  CHECK(folder.read("other-name") == "old");
  CHECK(run(command + "--size=8x8 -o no/folder.png").status == 1);
  CHECK(run(command + "--size=8x8 -o NUL").status == 0);
  CHECK(run("ls -A | grep -i 'tmp\\|nul'").out.empty());

  write_sign("a.obj", "a.png");
  CHECK(contains(run(command + "a.obj -o A.PNG").errors, "would overwrite the input"));
}

TEST_CASE_FIXTURE(Wine, "--break-at stops a Windows debugger") {
  const std::string flags = "--size=160x90 --break-at=37,54";
  CHECK(contains(run(command + flags).errors, "no debugger is attached"));
  // The first stop is the one with which every program starts.
  folder.write("script", "cont\nx/2i $rip-1\ncont\nquit\n");
  const Outcome outcome =
      run("wine winedbg --file script \"$SCANLIGHT_ZIP/scanlight.exe\" " + flags);
  CHECK_MESSAGE(contains(outcome.out, "int\t$3"), outcome.out, outcome.errors);
}

TEST_CASE_FIXTURE(Wine, "the viewer's keys and bar work, and it outlives a damaged save") {
  write_flag();
  const std::string view = "flag.obj --size=640x360 ";
  start(command + view);
  CHECK(comes_to_show(picture(view)));
  int key = 0;
  for (const std::string mode : {"wireframe", "flat", "gouraud", "phong"}) {
    send("key " + std::to_string(++key));
    CHECK(comes_to_show(picture((view + "--mode=").append(mode))));
  }
  send("key F12");
  CHECK(eventually([&] { return contains(folder.read(".log"), "saved"); }));
  CHECK(sl::load_image(folder / "scanlight-001.png") == picture(view));

  const sl::Framebuffer wireframe = picture(view + "--mode=wireframe");
  folder.write("flag.obj", "v 0 0 0\nf 1 2 3\n");
  CHECK(eventually([&] { return contains(folder.read(".log"), "can't load"); }));
  send("mousemove --window " + window + " 40 20 click 1 key Return");  // that clears the message
  CHECK(comes_to_show(wireframe));
  send("key Escape");
  CHECK(exits_with("0"));
}

TEST_CASE_FIXTURE(Wine, "the game and the lessons run") {
  REQUIRE(run("wine \"$SCANLIGHT_ZIP/lesson_01_triangle.exe\" ä.png && lesson_01_triangle b.png")
              .status == 0);
  CHECK(sl::load_image(folder / "ä.png") == sl::load_image(folder / "b.png"));

  // Until the first move, a dark banner lies along the bottom.
  const auto brightness = [&] { return rgb(screen().pixel(640, 715)).r; };
  start("wine \"$SCANLIGHT_ZIP/ember_run.exe\"");
  REQUIRE(eventually([&] { return brightness() > 10; }));
  const int under_banner = brightness();
  send("keydown d");
  CHECK(eventually([&] { return brightness() > under_banner * 3 / 2; }));
  send("keyup d key Escape");
  CHECK(exits_with("0"));
}

TEST_SUITE_END();
