#include "command/crate.hpp"
#include "command/shell.hpp"

using namespace test;

namespace {

/// The model must show in every frame and touch no border, and yet reach well out in some frame.
void check_turn_fits(Shell& shell, const std::string& arguments) {
  INFO(arguments);
  constexpr int frames = 36;
  REQUIRE(shell
              .run("scanlight --frames=36 -o turn.png --mode=wireframe --background=0,0,0,0 " +
                   arguments)
              .status == 0);
  float farthest = 0;  // from the middle, where 1 is the border
  for (int number = 1; number <= frames; ++number) {
    const sl::Framebuffer image = sl::load_image(
        shell.folder / ((number < 10 ? "turn-000" : "turn-00") + std::to_string(number) + ".png"));
    CHECK_MESSAGE(count(image, 0) < std::ssize(image.pixels()), number);
    const glm::vec2 middle = glm::vec2{image.width() - 1, image.height() - 1} / 2.0f;
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) {
        const glm::vec2 reach = glm::abs(glm::vec2{x, y} - middle) / middle;
        if (image.pixel(x, y) != 0) farthest = std::max({farthest, reach.x, reach.y});
      }
    }
  }
  CHECK(farthest < 1);
  CHECK(farthest > 0.5f);
}

}  // namespace

TEST_CASE_FIXTURE(Shell, "--frames fits a long model into every frame") {
  folder.write("long.obj", "v -1 0 -20\nv 1 0 -20\nv 1 1 20\nv -1 1 20\nf 1 2 3 4\n");
  for (const std::string flags : {"--size=120x90", "--size=60x120", "--size=120x90 --fov=100",
                                  "--size=120x90 --target=0,0,15"})
    check_turn_fits(*this, "long.obj " + flags);
}

TEST_CASE_FIXTURE(Shell, "--frames fits all of a clip's movement") {
  write_crate(folder);
  check_turn_fits(*this, "crate.gltf --size=160x120 --clip=Go");
}
