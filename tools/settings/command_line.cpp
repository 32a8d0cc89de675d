#include "settings/command_line.hpp"

#include "settings/arguments.hpp"

namespace viewer {
namespace {

#ifdef _WIN32
constexpr char quote = '"';
constexpr const char* escaped_quote = "\"\"";
constexpr const char* in_gdb = "gdb --args scanlight ";
#else
constexpr char quote = '\'';
constexpr const char* escaped_quote = "'\\''";
constexpr const char* in_gdb = "tools/debug ";
#endif

std::string shell_quoted(const std::string& text) {
  std::string result{quote};
  for (const char c : text) result += c == quote ? std::string{escaped_quote} : std::string{c};
  return result + quote;
}

/// With a space before each.
std::string shell_words(const std::vector<command::Argument>& arguments) {
  std::string text;
  for (const auto& [name, value] : arguments) {
    const bool is_plain =
        value.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+-.,") == std::string::npos;
    text += " --" + name;
    if (!value.empty()) text += '=' + (is_plain ? value : shell_quoted(value));
  }
  return text;
}

}  // namespace

command::Options options_for(const Settings& settings, const sl::Camera& camera) {
  command::Options options;
  options.size_given = true;
  options.settings = settings;
  options.settings.scene.camera = camera;
  options.settings.camera.eye = camera.position;
  options.settings.camera.target = camera.target;
  if (!settings.clip) options.settings.seconds = 0;  // a time would choose the first clip
  return options;
}

std::string arguments_for(const Settings& settings, const sl::Camera& camera) {
  const std::string text = shell_words(command::arguments_of(options_for(settings, camera)));
  if (settings.model.empty()) return sl::printable(text.substr(1));
  return sl::printable(shell_quoted(to_utf8(std::filesystem::absolute(settings.model))) + text);
}

std::string status_line_flags(const Settings& settings) {
  command::Options options;
  options.settings = settings;
  return shell_words(command::arguments_of(options, command::Listing::status_line));
}

std::string break_at(const PanePixel& pane_pixel) {
  const auto& [settings, scene, pixel] = pane_pixel;
  const std::string place = std::to_string(pixel.x) + ',' + std::to_string(pixel.y);
  switch (sl::break_at_pixel(scene, settings.size, pixel, settings.renderer.target)) {
    case sl::BreakResult::stopped: return "the debugger stopped at pixel " + place;
    case sl::BreakResult::only_background:
      return "nothing is shaded at pixel " + place + ", so there was nowhere to stop";
    case sl::BreakResult::no_debugger: break;
  }
  return "no debugger is attached. To stop at this pixel in gdb, run: " + std::string{in_gdb} +
         arguments_for(settings, scene.camera) + " --break-at=" + place;
}

}  // namespace viewer
