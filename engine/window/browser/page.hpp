#pragma once

// The web page that the program runs in. The other half of each function is in
// tools/packaging/page.js.

#include <functional>
#include <optional>
#include <scanlight/window.hpp>

namespace scanlight::page {

/// Lays the canvas out for this window. Throws Error if the page has a window already.
void open(const WindowOptions& options);
void close();

/// The display's own pixels that the canvas covers.
[[nodiscard]] glm::ivec2 canvas_pixels();

/// The bytes of each pixel are red, green, blue and alpha.
void show(FrameView frame);

/// True, once, if the canvas has been cleared or resized, or the page's script has news.
[[nodiscard]] bool take_redraw();

/// The next file or folder that was dropped, which by now is in the program's own file system.
[[nodiscard]] std::optional<std::string> take_dropped();

void set_full_screen(bool full_screen);
[[nodiscard]] bool full_screen();

/// Has the browser call `turn` before each refresh of the display, until it returns false.
[[noreturn]] void run(const std::function<bool()>& turn);

}  // namespace scanlight::page
