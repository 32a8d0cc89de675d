#include <scanlight/io.hpp>

#include "support/pictures.hpp"

using namespace test;

TEST_CASE("TrueType text is smooth, knows more than ASCII, and stays in its box") {
  const sl::TextStyle style{.height = 32, .font = sl::load_font(SCANLIGHT_TEST_FONT)};
  sl::Framebuffer image = render(dark_scene(), 120, 80);
  const glm::ivec2 size = sl::text_size("Zażółć\nab", style);
  CHECK(size.y == 64);
  CHECK(sl::text_size("ż", style) == sl::text_size("z", style));
  sl::draw_text(image, {4, 4}, "Zażółć\nab", style);
  CHECK(count(image, white) > 100);
  CHECK(120 * 80 - count(image, white) - count(image, black) > 200);
  sl::fill_rectangle(image, {4, 4, size.x, size.y}, {0, 0, 0});
  CHECK(count(image, black) == 120 * 80);
  CHECK_THROWS_AS(sl::Font{"not a font at all, really"}, sl::Error);
}
