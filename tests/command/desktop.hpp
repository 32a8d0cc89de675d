#pragma once

// A program in a real window, on the X server that the tests are run under, driven by xdotool.

#include <chrono>
#include <cstring>
#include <thread>

#include "command/shell.hpp"

namespace test {

/// The program answers in its own time, so look again until it has, for up to 20 seconds.
template <class Condition>
bool eventually(const Condition& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{20};
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  }
  return true;
}

struct Desktop : Shell {
  std::string window;

  Desktop() = default;
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop() { run("test -e .status || kill -9 $(cat .pid)"); }

  void start(const std::string& command) {
    run("(env -u WAYLAND_DISPLAY " + command +
        " >.log 2>&1 & echo $! >.pid; wait $!; echo $? >.status) >/dev/null 2>&1 &");
    REQUIRE(eventually([&] {
      return !(window = run("xdotool search --onlyvisible --pid $(cat .pid) | tr -d '\\n'").out)
                  .empty();
    }));
    send("mousemove --window " + window + " 100 100 windowfocus --sync " + window);
  }

  void send(const std::string& input) { REQUIRE(run("xdotool " + input).status == 0); }
  std::string title() { return run("xdotool getwindowname " + window).out; }

  /// What the X server holds for the window.
  sl::Framebuffer screen() {
    const std::string dump = run("xwd -silent -nobdrs -id " + window).out;
    if (dump.empty()) return {};
    const auto field = [&](std::size_t index) {  // the header is big-endian words
      int value = 0;
      for (std::size_t i = 0; i < 4; ++i)
        value = value << 8 | static_cast<unsigned char>(dump[index * 4 + i]);
      return value;
    };
    sl::Framebuffer image{field(4), field(5)};
    std::memcpy(image.pixels().data(), &dump[field(0) + field(19) * 12],
                image.pixels().size_bytes());
    for (sl::Pixel& pixel : image.pixels()) pixel |= black;
    return image;
  }

  /// Whether the window shows this picture, between the bar and the status line.
  bool shows(const sl::Framebuffer& expected) {
    const sl::Framebuffer image = screen();
    const std::ptrdiff_t bar =
        std::ptrdiff_t{expected.width()} * (expected.width() < 640 ? 76 : 40);
    const std::ptrdiff_t compared = std::ptrdiff_t{expected.width()} * (expected.height() - 24);
    return image.width() == expected.width() && image.height() == expected.height() &&
           std::equal(image.pixels().begin() + bar, image.pixels().begin() + compared,
                      expected.pixels().begin() + bar);
  }

  bool comes_to_show(const sl::Framebuffer& expected) {
    return eventually([&] { return shows(expected); });
  }
  bool stops_showing(const sl::Framebuffer& expected) {
    return eventually([&] { return !shows(expected); });
  }
  bool exits_with(const std::string& status) {
    return eventually([&] { return folder.read(".status") == status + "\n"; });
  }
};

}  // namespace test
