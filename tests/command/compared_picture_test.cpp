#include "command/shell.hpp"

using namespace test;
using namespace std::string_literals;

TEST_CASE_FIXTURE(Shell, "--compare reads a PPM of 16 bits, or with a small maximum") {
  write_flag();
  for (const std::string& bytes :
       {"P6 1 1 65535\n\xFF\xFF\x33\x33\0\0"s, "P6 1 1 15\n\x0F\x03\0"s}) {
    folder.write("mine.ppm", bytes);
    CHECK(run("scanlight flag.obj --eye=0,0,4 --target=0,0,9 --background=1,0.2,0 "
              "--compare=mine.ppm")
              .status == 0);
  }
}

TEST_CASE_FIXTURE(Shell, "a picture that doesn't fit in memory isn't called damaged") {
  // The header of a TGA of 16,384 by 16,384 pixels, which needs 1 GiB.
  folder.write("big.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\0\x40\0\x40\x20\x08"s + std::string(999, 'a'));
  const Outcome outcome = run("ulimit -v 900000; scanlight --compare=big.tga");
  CHECK(contains(outcome.errors, "big.tga: reading it ran out of memory\n"));
}
