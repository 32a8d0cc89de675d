#include "host.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "settings/command_line.hpp"

namespace viewer::host {

/// Saves as the first of scanlight-001.png, scanlight-002.png... that doesn't exist.
std::string save_screenshot(const sl::Framebuffer& image) {
  for (int number = 1;; ++number) {
    const std::string digits = std::to_string(number);
    const std::string name = "scanlight-" +
                             std::string(3 - std::min<std::size_t>(digits.size(), 3), '0') +
                             digits + ".png";
    // Creating the file claims the name, even against another viewer doing the same.
    const int file = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (file < 0 && errno == EEXIST) continue;
    if (file < 0)
      throw sl::Error{"can't write " + name + ": " + std::generic_category().message(errno)};
    close(file);
    try {
      sl::save_image(image, name);
    } catch (const sl::Error&) {
      std::remove(name.c_str());
      throw;
    }
    return "saved " + to_utf8(std::filesystem::absolute(name));
  }
}

std::string share_view(const Settings& settings, const sl::Camera& camera) {
  std::cout << "scanlight " << arguments_for(settings, camera) << '\n' << std::flush;
  return "The command line for this view is on standard output.";
}

void follow_view(const Settings& /*settings*/, const sl::Camera& /*camera*/) {}

}  // namespace viewer::host
