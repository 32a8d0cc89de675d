#include "options.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "settings/arguments.hpp"
#include "settings/flags.hpp"

namespace command {
namespace {

/// CLI11 only splits the words up, and prints the help. What they mean is for `parse_arguments`.
void declare(const Flag& flag, CLI::App& app, std::vector<Argument>& given) {
  const std::string names =
      (flag.letter != 0 ? std::string{'-', flag.letter, ',', '-', '-'} : "--") + flag.name;
  if (flag.is_switch()) {
    app.add_flag_callback(
           names, [&] { given.push_back({flag.name, ""}); }, flag.help)
        ->group(flag.heading);
    return;
  }
  // A flag that is given twice takes effect twice, so the last one counts.
  const auto take_each = [&](const std::vector<std::string>& values) {
    for (const std::string& value : values) given.push_back({flag.name, value});
    return true;
  };
  app.add_option(names, take_each, flag.help)
      ->type_name(flag.shape)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->group(flag.heading);
}

int bad_usage(const char* message) {
  std::cerr << "scanlight: " << scanlight::printable(message) << "\nTry 'scanlight --help'.\n";
  return exit_bad_usage;
}

}  // namespace

std::variant<Options, int> parse_options(int argc, const char* const* argv) {
  Options options;
  const std::vector<Flag> flags = flag_table(options);
  CLI::App app{
      "Shows a 3D model, drawn by a software scanline rasterizer. In the window, H lists the keys.",
      "scanlight"};
  app.allow_windows_style_options(false);  // a word that starts with a slash is a path
  app.set_version_flag("--version", "scanlight " SCANLIGHT_VERSION);
  app.footer(
      "Colours are 0 to 1. Exit status: 0 done, 1 a file could not be read or written, 2 bad "
      "usage,\n3 --compare found a difference.");
  std::string model;
  app.add_option("MODEL", model,
                 "glTF, OBJ, FBX, STL, PLY and more, or a zip; without one, a built-in scene")
      ->type_name("");
  std::vector<Argument> given;
  for (const Flag& flag : flags) declare(flag, app, given);

  try {
    app.parse(argc, argv);
    if (app.count("MODEL") > 0 && model.empty()) return bad_usage("the model's name is empty");
    options = parse_arguments(given);
    options.settings.model = scanlight::from_utf8(model);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const std::runtime_error& error) {
    return bad_usage(error.what());
  }
  return options;
}

}  // namespace command
