#include <csignal>
#include <cstdlib>
#include <iostream>

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef _WIN32
#include <windows.h>
#endif

#include "headless.hpp"
#include "viewer/viewer.hpp"

namespace {

int run(int argc, char** argv) {
  const auto parsed = command::parse_options(argc, argv);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  const auto& options = std::get<command::Options>(parsed);
  if (!options.needs_window()) return command::run_headless(options);

  viewer::run_viewer(options.settings);
  // A load may still be running in the background, and must not see the libraries shut down.
  std::cout.flush();
  std::_Exit(command::exit_done);
}

}  // namespace

int main(int argc, char** argv) {
#ifdef __GLIBC__
  // Loading frees and asks for large blocks by turns, and fresh pages from the system are slow.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
#ifdef _WIN32
  // The manifest has made the arguments UTF-8, and this does the same for what is printed.
  SetConsoleOutputCP(CP_UTF8);
#endif
#ifdef SIGXFSZ
  // A file past its size limit, or a pipe with no reader, is then a write that fails.
  for (const int number : {SIGXFSZ, SIGPIPE}) std::signal(number, SIG_IGN);
#endif
  try {
    const int status = run(argc, argv);
    if (!std::cout.flush()) throw scanlight::Error{"can't write to standard output"};
    return status;
  } catch (const std::bad_alloc&) {
    std::cerr << "scanlight: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "scanlight: " << scanlight::printable(error.what()) << '\n';
  }
  return command::exit_failed;
}
