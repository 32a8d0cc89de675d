#if defined(__linux__) || defined(__APPLE__)
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <csignal>

#include "io/models.hpp"

using namespace test;

#if defined(__linux__) || defined(__APPLE__)

namespace {

volatile std::sig_atomic_t interruption = 0;

/// Saves in a process of its own, which gets the signal in mid-file: a limit on the file's size
/// marks the moment. Returns the process's status.
int save_with_signal(const std::filesystem::path& path, int signal, void (*handler)(int)) {
  const pid_t child = fork();
  if (child == 0) {
    interruption = signal;
    std::signal(signal, handler);
    std::signal(SIGXFSZ, [](int) { std::raise(interruption); });
    const rlimit one_kilobyte{1024, 1024};
    setrlimit(RLIMIT_FSIZE, &one_kilobyte);
    error_from([&] { sl::save_image(sl::Framebuffer{64, 64}, path); });
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

}  // namespace

TEST_CASE_FIXTURE(Workshop, "a signal during a save ends the program, and leaves no stray file") {
  const std::filesystem::path path = folder.write("a.ppm", "old");
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const int status = save_with_signal(path, signal, SIG_DFL);
    CHECK(WIFSIGNALED(status));
    CHECK(WTERMSIG(status) == signal);
    CHECK(folder.read("a.ppm") == "old");
    CHECK(std::distance(std::filesystem::directory_iterator{folder.path()}, {}) == 1);
  }
}

TEST_CASE_FIXTURE(Workshop, "a save leaves the program's own signal handlers in charge") {
  CHECK(save_with_signal(folder / "a.ppm", SIGINT, SIG_IGN) == 0);
  const int status = save_with_signal(folder / "a.ppm", SIGINT, [](int) { _exit(7); });
  CHECK(WEXITSTATUS(status) == 7);
}

#endif

#ifndef __MINGW32__  // its std::filesystem has no links
TEST_CASE_FIXTURE(Workshop, "a save through a link keeps the link") {
  const sl::Framebuffer image{2, 2};
  std::filesystem::create_symlink("real.png", folder / "link.png");
  sl::save_image(image, folder / "link.png");
  CHECK(std::filesystem::is_symlink(folder / "link.png"));
  CHECK(sl::load_image(folder / "real.png") == image);

  std::filesystem::create_symlink("loop.png", folder / "loop.png");
  CHECK(contains(error_from([&] { sl::save_image(image, folder / "loop.png"); }), "circle"));
}
#endif

TEST_CASE_FIXTURE(Workshop, "reading a picture multiplies its colours by alpha") {
  // A TGA of one pixel: blue 10, green 100, red 255 and alpha 51, which is a fifth.
  using namespace std::string_literals;
  const std::string tga = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08\x0A\x64\xFF\x33"s;
  CHECK(sl::load_image(folder.write("a.tga", tga)).pixel(0, 0) == 0x33331402);
}
