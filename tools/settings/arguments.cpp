#include "settings/arguments.hpp"

#include <algorithm>

#include "settings/flags.hpp"

namespace command {

std::vector<Argument> arguments_of(Options options, Listing listing) {
  Options defaults;
  const std::vector<Flag> flags = flag_table(options), default_flags = flag_table(defaults);
  std::vector<Argument> arguments;
  for (std::size_t row = 0; row < flags.size(); ++row) {
    if (listing == Listing::status_line && !flags[row].on_status_line) continue;
    const std::vector<std::string> values = flags[row].print();
    if (values == default_flags[row].print()) continue;
    for (const std::string& value : values) arguments.push_back({flags[row].name, value});
  }
  return arguments;
}

Options parse_arguments(std::span<const Argument> arguments) {
  Options options;
  const std::vector<Flag> flags = flag_table(options);
  for (const Argument& argument : arguments) {
    const auto is_named = [&](const Flag& flag) { return flag.name == argument.name; };
    if (std::none_of(flags.begin(), flags.end(), is_named))
      throw scanlight::Error{"there is no flag --" + argument.name};
  }
  for (const Flag& flag : flags) {
    for (const Argument& argument : arguments) {
      if (argument.name == flag.name) flag.take(argument.value);
    }
  }
  check_together(options);
  return options;
}

}  // namespace command
