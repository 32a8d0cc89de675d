#include "io/models.hpp"

using namespace test;
using namespace std::string_literals;

TEST_CASE_FIXTURE(Workshop, "a PPM's samples are scaled by its maximum, in one byte, two or text") {
  // Each is (1, 0.2, 0) and then (0, 0.6, 1), and 0.2 and 0.6 of 255 are 0x33 and 0x99.
  for (const std::string& bytes : {
           "P6 2 1 255\n\xFF\x33\0\0\x99\xFF"s,
           "P6\n# a comment\n2 1 # another\n15\n\x0F\x03\0\0\x09\x0F"s,
           "P6 2 1 10\n\n\x02\0\0\x06\n"s,  // its first sample is a line feed
           "P6 2 1 65535\n\xFF\xFF\x33\x33\0\0\0\0\x99\x99\xFF\xFF"s,
           "P6 2 1 1000\n\x03\xE8\0\xC8\0\0\0\0\x02\x58\x03\xE8"s,
           "P3 2 1 1000 1000 200 0 0 600 1000"s,
       }) {
    const sl::Framebuffer image = sl::load_image(folder.write("a.ppm", bytes));
    REQUIRE(image.pixels().size() == 2);
    CHECK(image.pixel(0, 0) == 0xFFFF3300);
    CHECK(image.pixel(1, 0) == 0xFF0099FF);
  }
}

TEST_CASE_FIXTURE(Workshop, "a PGM is grey") {
  for (const std::string& bytes :
       {"P5 1 2 15\n\x03\x0F"s, "P5 1 2 1000\n\0\xC8\x03\xE8"s, "P2 1 2 5 1 5"s}) {
    const sl::Texture texture = sl::load_texture(folder.write("a.pgm", bytes));
    CHECK(texture.texel(0, 0) == 0xFF333333);
    CHECK(texture.texel(0, 1) == white);
  }
}

TEST_CASE_FIXTURE(Workshop, "a PPM that is cut short anywhere, or has a bad header, is refused") {
  const auto error_of = [&](const std::string& bytes) {
    return error_from([&] { static_cast<void>(sl::load_image(folder.write("a.ppm", bytes))); });
  };
  const std::string whole = "P6 2 2 65535\n" + std::string(24, '\x80');
  CHECK(error_of(whole).empty());
  for (std::size_t size = 2; size < whole.size(); ++size)
    CHECK(contains(error_of(whole.substr(0, size)), "cut short"));
  for (const std::string header : {"P6 1 1 0", "P6 1 1 65536", "P6 -1 1 255", "P6 1e30 1 255"})
    CHECK(contains(error_of(header + "\nabcdef"), "header"));
  CHECK(contains(error_of("P6 20000 1 255\n"), "16384"));
}
