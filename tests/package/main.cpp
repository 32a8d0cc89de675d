#include <iostream>
#include <scanlight/scanlight.hpp>
#include <vector>

#ifdef HAS_IO
#include <scanlight/io.hpp>
#include <scanlight/window.hpp>
#endif

#if defined(SCANLIGHT_TARGET) || defined(__OPTIMIZE__) || defined(NDEBUG)
#error The engine flags have leaked into the program
#endif

int main() {
  scanlight::Scene scene;
  scene.add(scanlight::make_sphere(), {.diffuse = {1, 0, 0}, .unlit = true});
  std::vector<std::uint32_t> memory(64 * 48);
  scanlight::Renderer{}.render(scene, {memory.data(), 64, 48, 64 * 4});
  bool right = memory[24 * 64 + 32] == 0xFFFF0000;
#ifdef HAS_IO
  scanlight::save_image({memory.data(), 64, 48}, "outside.png");
  right = right && scanlight::load_image("outside.png").pixel(32, 24) == 0xFFFF0000 &&
          scanlight::Window{}.poll();
  std::cout << "with io and window: ";
#endif
  std::cout << (right ? "right\n" : "wrong\n");
  return right ? 0 : 1;
}
