#pragma once

// Keyboard layouts: which label is at which place, and which key each shortcut gets.

#include <array>
#include <scanlight/window.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace scanlight {

/// The labels of the keys that layouts rearrange, apart from the digits, on a US keyboard.
inline constexpr std::string_view us_labels = "abcdefghijklmnopqrstuvwxyz-=[]\\;'`,./";

/// The label of the key at the place of each of `us_labels`; 0 where that is not ASCII.
using Layout = std::array<char, us_labels.size()>;

/// The one that the user has chosen, which can change at any time.
[[nodiscard]] Layout current_layout();

/// A different key for each label, none of them reserved. See Shortcuts::key_for.
[[nodiscard]] std::vector<Key> assign_keys(const Layout& layout, std::string_view labels,
                                           std::span<const Key> reserved);

}  // namespace scanlight
