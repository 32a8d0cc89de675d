#include "window/browser/page.hpp"

#include <emscripten.h>

#include <cstdlib>
#include <scanlight/error.hpp>

// clang-format off
EM_JS_DEPS(scanlight_page, "$stringToNewUTF8")
EM_JS(bool, scanlight_page_open, (int width, int height, bool resizable), { return Module.page.open(width, height, resizable); })
EM_JS(void, scanlight_page_close, (), { Module.page.close(); })
EM_JS(int, scanlight_page_pixels, (int axis), { return Module.page.canvasPixels()[axis]; })
EM_JS(void, scanlight_page_show, (const void* pixels, int width, int height), { Module.page.show(wasmMemory.buffer, pixels, width, height); })
EM_JS(bool, scanlight_page_take_redraw, (), { return Module.page.takeRedraw(); })
EM_JS(char*, scanlight_page_take_dropped, (), { return stringToNewUTF8(Module.page.takeDropped()); })
EM_JS(void, scanlight_page_set_full_screen, (bool full_screen), { Module.page.setFullScreen(full_screen); })
EM_JS(bool, scanlight_page_full_screen, (), { return Module.page.isFullScreen(); })
EM_JS(void, scanlight_page_run, (const void* turn), { Module.page.run(() => _scanlight_page_turn(turn)); })
// clang-format on

extern "C" EMSCRIPTEN_KEEPALIVE bool scanlight_page_turn(const std::function<bool()>* turn) {
  return (*turn)();
}

namespace scanlight::page {

void open(const WindowOptions& options) {
  if (!scanlight_page_open(options.width, options.height, options.resizable))
    throw Error{"can't open a window: a web page has room for only one"};
}

void close() { scanlight_page_close(); }
glm::ivec2 canvas_pixels() { return {scanlight_page_pixels(0), scanlight_page_pixels(1)}; }
void show(FrameView frame) { scanlight_page_show(frame.pixels, frame.width, frame.height); }
bool take_redraw() { return scanlight_page_take_redraw(); }
void set_full_screen(bool full_screen) { scanlight_page_set_full_screen(full_screen); }
bool full_screen() { return scanlight_page_full_screen(); }

std::optional<std::string> take_dropped() {
  const std::unique_ptr<char, decltype(&std::free)> path{scanlight_page_take_dropped(), std::free};
  return *path == '\0' ? std::nullopt : std::optional<std::string>{path.get()};
}

void run(const std::function<bool()>& turn) {
  scanlight_page_run(&turn);
  // The browser can do nothing until `main` has ended, yet `turn` still needs `main`'s variables.
  // Returning or throwing would destroy them. A trap leaves WebAssembly at once, with no destructor
  // run and the stack as it is, and the page expects this one.
  __builtin_trap();
}

}  // namespace scanlight::page
