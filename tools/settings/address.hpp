#pragma once

// A view as the query of a web page's address: ?model=crate.obj&mode=flat&eye=1,2,3. The names and
// values are the flags'. The page's script does the percent-encoding.

#include "settings/arguments.hpp"

namespace viewer {

struct AddressedView {
  Settings settings;
  std::vector<std::string> problems;  ///< For the user: one for each part that was left out.
};

/// Anyone can write an address, so it can choose a model only from among the `samples`. A part that
/// is wrong spoils none of the others.
[[nodiscard]] AddressedView view_at(std::span<const command::Argument> address,
                                    std::span<const std::filesystem::path> samples);

/// A model of the user's own can't be named, so then the camera and the clip are left out too.
[[nodiscard]] std::vector<command::Argument> address_of(
    const Settings& settings, const sl::Camera& camera,
    std::span<const std::filesystem::path> samples);

}  // namespace viewer
