#pragma once

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include "settings/settings.hpp"

namespace viewer {

/// Saves as the first of scanlight-001.png, scanlight-002.png... that doesn't exist.
inline std::filesystem::path save_screenshot(const sl::Framebuffer& image) {
  for (int number = 1;; ++number) {
    const std::string digits = std::to_string(number);
    const std::string name = "scanlight-" +
                             std::string(3 - std::min<std::size_t>(digits.size(), 3), '0') +
                             digits + ".png";
    // Creating the file claims the name, even against another viewer doing the same.
    std::FILE* file = std::fopen(name.c_str(), "wx");
    if (file == nullptr && errno == EEXIST) continue;
    if (file == nullptr)
      throw sl::Error{"can't write " + name + ": " + std::generic_category().message(errno)};
    std::fclose(file);
    try {
      sl::save_image(image, name);
    } catch (const sl::Error&) {
      std::remove(name.c_str());
      throw;
    }
    return std::filesystem::absolute(name);
  }
}

}  // namespace viewer
