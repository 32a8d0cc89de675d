// Prints a hash of each of many random pictures, to compare between CPUs and compilers.
// Usage: scanlight_fingerprint TARGET, or --list to be told the targets that this CPU has.

#include <iostream>

#include "support/random_scene.hpp"

int main(int argc, char** argv) {
  if (argc == 2 && argv[1] == std::string_view{"--list"}) {
    for (const sl::CpuTarget target : sl::supported_targets()) std::cout << name_of(target) << '\n';
    return 0;
  }
  for (const sl::CpuTarget target : sl::supported_targets()) {
    if (argc != 2 || sl::name_of(target) != argv[1]) continue;
    sl::Renderer renderer{{.target = target}};
    for (unsigned seed = 0; seed < 200; ++seed) {
      test::Random random{seed};
      sl::Framebuffer image{96, 64};
      renderer.render(test::random_scene(random), image);
      std::uint64_t hash = 0;
      for (const sl::Pixel pixel : image.pixels()) hash = (hash ^ pixel) * 0x100000001B3;
      std::cout << seed << ' ' << hash << '\n';
    }
    return 0;
  }
  std::cerr << "name a target that this CPU has\n";
  return 2;
}
