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
  return command::exit_done;
}

int run_and_report(int argc, char** argv) {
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

}  // namespace

int main(int argc, char** argv) {
#ifdef __GLIBC__
  // Loading frees and asks for large blocks by turns, and fresh pages from the system are slow.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
#ifdef SIGXFSZ
  // A file past its size limit, or a pipe with no reader, is then a write that fails.
  for (const int number : {SIGXFSZ, SIGPIPE}) std::signal(number, SIG_IGN);
#endif
#ifdef _WIN32
  // The manifest has made the arguments UTF-8, and this does the same for what is printed.
  const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
#endif
  const int status = run_and_report(argc, argv);
  std::cout.flush();
#ifdef _WIN32
  SetConsoleOutputCP(code_page);
#endif
  // The viewer may have left a load running, which must not see the libraries shut down.
  std::_Exit(status);
}
