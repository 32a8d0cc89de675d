// Many lanes must give the bits that one lane gives.

#include <doctest/doctest.h>

#include "lanes/operands.hpp"

TEST_CASE("each operation gives the same bits in one lane, one register and two") {
  for (const test::Target& target : test::targets()) {
    if (target.name == "scalar") continue;  // it has nothing but the one lane
    REQUIRE(!target.operations.lanewise.empty());
    for (const test::Lanewise& operation : target.operations.lanewise) {
      const auto agrees = [&](const test::Operands& in) {
        const test::Row<int> expected = operation.one_lane(in);
        return operation.one_register(in) == expected && operation.two_registers(in) == expected;
      };
      CHECK_MESSAGE(std::ranges::all_of(test::many_operands(), agrees), target.name, ": ",
                    std::string{operation.name});
    }
  }
}

TEST_CASE("operations across lanes and on memory do what a loop does") {
  for (const test::Target& target : test::targets()) {
    REQUIRE(!target.operations.loop_checks.empty());
    for (const test::LoopCheck& check : target.operations.loop_checks)
      CHECK_MESSAGE(std::ranges::all_of(test::many_operands(), check.holds), target.name, ": ",
                    std::string{check.name});
  }
}
