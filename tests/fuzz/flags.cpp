// Each line is an argument. Whatever the parser accepts must then draw without an error.

#include <algorithm>
#include <scanlight/scanlight.hpp>
#include <sstream>

#include "options.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::istringstream lines{std::string{data, data + size}};
  std::vector<std::string> words{"scanlight"};
  for (std::string line; std::getline(lines, line);) words.push_back(line);
  std::vector<const char*> arguments(words.size());
  std::transform(words.begin(), words.end(), arguments.begin(),
                 [](const std::string& word) { return word.c_str(); });

  const auto parsed = command::parse_options(static_cast<int>(arguments.size()), arguments.data());
  const auto* options = std::get_if<command::Options>(&parsed);
  if (options == nullptr) return 0;
  static const scanlight::Model model{{{scanlight::make_box()}}};
  static scanlight::Renderer renderer{{.threads = 1}};
  scanlight::Framebuffer frame{16, 9};
  viewer::Settings settings = options->settings;
  settings.clip.reset();     // whether a model has it is known only later
  settings.shadows = false;  // too slow
  renderer.render(viewer::make_scene(settings, model), frame);
  return 0;
}
