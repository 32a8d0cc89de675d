#include "window/layout.hpp"

#include <SDL.h>

#include <algorithm>
#include <optional>
#include <scanlight/error.hpp>
#include <string>
#include <utility>

namespace scanlight {
namespace {

/// The key at each place of a Layout.
constexpr auto key_at = [] {
  constexpr std::array punctuation{Key::minus,         Key::equals,    Key::left_bracket,
                                   Key::right_bracket, Key::backslash, Key::semicolon,
                                   Key::apostrophe,    Key::grave,     Key::comma,
                                   Key::period,        Key::slash};
  std::array<Key, us_labels.size()> keys{};
  for (int letter = 0; letter < 26; ++letter)
    keys[letter] = static_cast<Key>(static_cast<int>(Key::a) + letter);
  std::copy(punctuation.begin(), punctuation.end(), keys.begin() + 26);
  return keys;
}();

std::string upper_case(char label) { return {static_cast<char>(SDL_toupper(label))}; }

}  // namespace

Layout current_layout() {
  Layout layout{};
  std::transform(key_at.begin(), key_at.end(), layout.begin(), [](Key key) {
    const SDL_Keycode label = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key));
    return label > ' ' && label <= '~' ? static_cast<char>(label) : '\0';
  });
  return layout;
}

std::vector<Key> assign_keys(const Layout& layout, std::string_view labels,
                             std::span<const Key> reserved) {
  std::array<bool, key_at.size()> taken{};
  std::transform(key_at.begin(), key_at.end(), taken.begin(), [&](Key key) {
    return std::find(reserved.begin(), reserved.end(), key) != reserved.end();
  });
  std::vector<Key> keys(labels.size());
  std::vector<bool> has_key(labels.size());
  const auto give_free_keys = [&](const auto& suits) {
    for (std::size_t i = 0; i < labels.size(); ++i) {
      for (std::size_t place = 0; place < key_at.size() && !has_key[i]; ++place) {
        if (taken[place] || !suits(labels[i], place)) continue;
        keys[i] = key_at[place];
        has_key[i] = taken[place] = true;
      }
    }
  };
  // Every shortcut has its first choice before any has its second, so one that must move never
  // pushes out another.
  give_free_keys([&](char label, std::size_t place) { return layout[place] == label; });
  give_free_keys([](char label, std::size_t place) { return us_labels[place] == label; });
  give_free_keys([](char /*label*/, std::size_t /*place*/) { return true; });
  if (std::find(has_key.begin(), has_key.end(), false) != has_key.end())
    throw Error{"Shortcuts has more labels than there are keys that are not reserved"};
  return keys;
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the layout needs a window open
std::string Window::name_of(Key key) const {
  const std::size_t place = std::find(key_at.begin(), key_at.end(), key) - key_at.begin();
  if (place == key_at.size()) return SDL_GetScancodeName(static_cast<SDL_Scancode>(key));
  const char label = current_layout()[place];
  return label != 0 ? upper_case(label) : "US-" + upper_case(us_labels[place]);
}

Shortcuts::Shortcuts(const Window& window, std::string labels, std::vector<Key> reserved)
    : window_{&window}, labels_{std::move(labels)}, reserved_{std::move(reserved)} {
  if (const std::size_t at = labels_.find_first_not_of(us_labels); at != std::string::npos) {
    throw Error{"a shortcut can't have the label '" + labels_.substr(at, 1) + "'; use one of " +
                std::string{us_labels}};
  }
  // Whether the keys are enough doesn't depend on the layout, so find out now.
  static_cast<void>(assign_keys({}, labels_, reserved_));
}

Key Shortcuts::key_for(char label) const {
  const std::size_t index = labels_.find(label);
  if (index == std::string::npos)
    throw Error{std::string{'\'', label} + "' is not among the shortcuts, which are " + labels_};
  return assign_keys(current_layout(), labels_, reserved_)[index];
}

}  // namespace scanlight
