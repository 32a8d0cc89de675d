#include <SDL.h>

#include <set>

#include "support/files.hpp"
#include "support/pictures.hpp"
#include "window/layout.hpp"

using namespace test;
using sl::Key;

namespace {

constexpr std::array movement{Key::w, Key::a, Key::s, Key::d, Key::q, Key::e};

/// `labels` are those at the places of sl::us_labels.
sl::Layout layout_of(std::string_view labels) {
  sl::Layout layout{};
  REQUIRE(labels.size() == layout.size());
  std::copy(labels.begin(), labels.end(), layout.begin());
  return layout;
}

}  // namespace

TEST_CASE("a shortcut goes by its label, and moves to its US place if that key is reserved") {
  const sl::Layout dvorak = layout_of("axje.uidchtnmbrl'poygk,qf;[]/=\\s-`wvz");
  CHECK(sl::assign_keys(dvorak, "hov[", movement) ==
        std::vector{Key::j, Key::o, Key::period, Key::minus});
  // The US place of O is labelled R, and R has the better claim to it.
  CHECK(sl::assign_keys(dvorak, "or", movement) == std::vector{Key::b, Key::o});
  // A Russian layout has no Latin labels.
  CHECK(sl::assign_keys({}, "hr,", movement) == std::vector{Key::h, Key::r, Key::comma});
}

TEST_CASE("on any layout, each shortcut has a key that has no other job") {
  constexpr std::string_view labels = "bcfghijklmnoptuvxy[],.";
  std::mt19937 random{1};
  for (std::size_t trial = 0; trial < 300; ++trial) {
    sl::Layout layout = layout_of(sl::us_labels);
    std::shuffle(layout.begin(), layout.end(), random);
    std::fill_n(layout.begin(), trial % 8, '\0');
    std::shuffle(layout.begin(), layout.end(), random);
    const std::vector<Key> keys = sl::assign_keys(layout, labels, movement);
    std::set<Key> all{keys.begin(), keys.end()};
    all.insert(movement.begin(), movement.end());
    REQUIRE(all.size() == labels.size() + movement.size());
  }
}

TEST_CASE("shortcuts that can't be had are refused") {
  SDL_SetHint("SDL_VIDEODRIVER", "dummy");
  const sl::Window window{{.width = 64, .height = 48}};
  const auto error_for = [&](const std::string& labels) {
    return error_from([&] { return sl::Shortcuts{window, labels, {Key::w}}.key_for('r'); });
  };
  CHECK(error_for("r").empty());
  CHECK(contains(error_for("R"), "the label 'R'"));
  CHECK(contains(error_for("t"), "'r' is not among"));
  CHECK(contains(error_for(std::string{sl::us_labels}), "more labels than there are keys"));
}
