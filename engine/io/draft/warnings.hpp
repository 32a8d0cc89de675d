#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace scanlight {

/// What was missing from a file, or guessed. Each thing is said once.
struct Warnings {
  static constexpr std::size_t most = 100;

  std::vector<std::string> list;

  void add(const std::string& warning) {
    if (list.size() > most || std::find(list.begin(), list.end(), warning) != list.end()) return;
    list.push_back(list.size() < most ? warning : "there are more warnings than these");
  }
};

}  // namespace scanlight
