#include "settings/address.hpp"

#include <algorithm>

#include "settings/command_line.hpp"
#include "settings/flags.hpp"

namespace viewer {
namespace {

namespace fs = std::filesystem;
using command::Argument;

/// Each part is tried out, and each light takes its time in every frame.
constexpr std::size_t most_parts = 100;

/// Hosts and social sites add these to the addresses that they pass on. itch.io adds `v`.
bool is_added_by_others(const std::string& name) {
  return name == "v" || name.starts_with("utm_") || name.ends_with("clid");
}

bool is_for_command(const std::string& name) {
  command::Options options;
  return std::ranges::any_of(command::flag_table(options), [&](const command::Flag& flag) {
    return flag.name == name && !flag.is_of_view;
  });
}

fs::path sample_named(const std::string& name, std::span<const fs::path> samples) {
  std::string names;
  for (const fs::path& sample : samples) {
    if (to_utf8(sample.filename()) == name) return sample;
    names += ' ' + to_utf8(sample.filename());
  }
  throw sl::Error{"'" + name + "' is not one of this site's models, which are:" + names};
}

/// Flags can depend on each other, as --near does on --ortho, so they are tried together first.
Settings settings_from(const std::vector<Argument>& flags, std::vector<std::string>& problems) {
  try {
    return command::parse_arguments(flags).settings;
  } catch (const sl::Error&) {  // NOLINT(bugprone-empty-catch): each is tried by itself next
  }
  std::vector<Argument> good;
  for (const Argument& flag : flags) {
    good.push_back(flag);
    try {
      static_cast<void>(command::parse_arguments(good));
    } catch (const sl::Error& error) {
      good.pop_back();
      problems.emplace_back(error.what());
    }
  }
  return command::parse_arguments(good).settings;
}

}  // namespace

AddressedView view_at(std::span<const Argument> address, std::span<const fs::path> samples) {
  if (address.size() > most_parts)
    return {{}, {"the address has more than the limit of 100 parts"}};
  std::vector<std::string> problems;
  std::vector<Argument> flags;
  fs::path model;
  for (const Argument& part : address) {
    try {
      if (is_for_command(part.name)) throw sl::Error{"--" + part.name + " is only for the command"};
      if (part.name == "model") {
        model = sample_named(part.value, samples);
      } else if (!is_added_by_others(part.name)) {
        flags.push_back(part);
      }
    } catch (const sl::Error& error) {
      problems.emplace_back(error.what());
    }
  }
  Settings settings = settings_from(flags, problems);
  settings.model = model;
  for (std::string& problem : problems) problem = "in the address, " + problem.substr(0, 200);
  return {settings, problems};
}

std::vector<Argument> address_of(const Settings& settings, const sl::Camera& camera,
                                 std::span<const fs::path> samples) {
  const bool is_sample = std::ranges::find(samples, settings.model) != samples.end();
  command::Options options = options_for(settings, camera);
  options.size_given = false;  // the picture fills the browser's window
  if (!is_sample && !settings.model.empty()) {
    options.settings.camera = {};
    options.settings.scene.camera = {};
    options.settings.clip.reset();
    options.settings.seconds = 0;
  }
  std::vector<Argument> address = command::arguments_of(options);
  if (is_sample) address.insert(address.begin(), {"model", to_utf8(settings.model.filename())});
  return address;
}

}  // namespace viewer
