#include "command/desktop.hpp"

using namespace test;

TEST_CASE_FIXTURE(Desktop,
                  "the game answers its keys in a real window" * doctest::test_suite("desktop")) {
  // Until the first move, a dark banner lies along the bottom.
  const auto brightness = [&] { return rgb(screen().pixel(640, 712)).r; };
  start("ember_run");
  REQUIRE(eventually([&] { return brightness() > 10; }));
  const int under_banner = brightness();
  send("keydown d");
  CHECK(eventually([&] { return brightness() > under_banner * 3 / 2; }));
  send("keyup d key r");
  CHECK(eventually([&] { return std::abs(brightness() - under_banner) < 12; }));
  send("key Escape");
  CHECK(exits_with("0"));
}
