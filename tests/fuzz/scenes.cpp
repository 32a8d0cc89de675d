// The bytes steer the random scene generator, and both drivers draw the result.

#include <cstdlib>
#include <iostream>

#include "support/both_drivers.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static test::BothDrivers wide{scanlight::CpuTarget::best}, scalar{scanlight::CpuTarget::scalar};
  if (size < 4) return -1;
  test::Random random{data[0], static_cast<float>(data[1] % 4) * 0.01f};
  random.follow({data + 4, size - 4});
  const std::string fault = (data[2] % 4 == 0 ? scalar : wide).fault_in(random);
  if (fault.empty()) return 0;
  std::cerr << fault << '\n';
  std::abort();
}
