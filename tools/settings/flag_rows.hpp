#pragma once

// The kinds of row that the table of flags is written in. Each ties a name to a field of the
// options, and knows how to read that field from text and how to write it back.

#include <limits>
#include <stdexcept>

#include "io/files/paths.hpp"
#include "settings/flag_values.hpp"
#include "settings/flags.hpp"

namespace command::rows {

using Text = const std::string&;
using Texts = std::vector<std::string>;

/// One kind of value, both ways.
template <class Value>
struct Format {
  std::string shape;
  std::function<Value(Text)> parse;
  std::function<std::string(const Value&)> print;
};

inline constexpr float largest = std::numeric_limits<float>::max();

inline Format<float> number(Text shape, float low, float high = largest) {
  return {shape, [=](Text text) { return parse_number(text, low, high); },
          [](float value) { return text_of(value); }};
}

inline Format<int> integer(Text shape, int low, int high) {
  return {shape, [=](Text text) { return parse_integer(text, low, high); },
          [](int value) { return std::to_string(value); }};
}

inline Format<glm::ivec2> integer_pair(Text shape, char separator, int low, int high) {
  return {
      shape, [=](Text text) { return parse_pair(text, separator, low, high); },
      [=](glm::ivec2 pair) { return std::to_string(pair.x) + separator + std::to_string(pair.y); }};
}

inline Format<glm::vec3> point() {
  return {"X,Y,Z", parse_vector, [](glm::vec3 value) { return text_of(value); }};
}

inline Format<scanlight::Color> color(float brightest = 1) {
  return {"R,G,B", [=](Text text) { return parse_color(text, brightest); }, point().print};
}

inline Format<std::string> any_text(Text shape) {
  return {shape, std::identity{}, std::identity{}};
}

inline Format<std::filesystem::path> any_file() {
  return {"FILE", scanlight::from_utf8, scanlight::to_utf8};
}
inline Format<std::filesystem::path> image_file() {
  return {"FILE", parse_image_path, scanlight::to_utf8};
}

/// `names` holds pairs of a name and what it means. A value with no name can only be a default.
template <class Names, class Value = typename Names::value_type::second_type>
Format<Value> one_of(const Names& names) {
  std::string shape;
  for (const auto& entry : names) shape.append(shape.empty() ? "" : "|").append(entry.first);
  const auto parse = [=](Text text) {
    for (const auto& [name, meaning] : names) {
      if (name == scanlight::lower_case(text)) return meaning;
    }
    throw std::invalid_argument{"'" + text + "' is not one of " + shape};
  };
  const auto print = [=](const Value& value) -> std::string {
    for (const auto& [name, meaning] : names) {
      if (meaning == value) return name;
    }
    return "";
  };
  return {shape, parse, print};
}

/// A flag that sets a field, which may be a std::optional.
template <class Field, class Value>
Flag value(Text name, const Format<Value>& format, Field& field, Text help) {
  return {name, format.shape, help,
          [parse = format.parse, &field](Text text) { field = parse(text); },
          [print = format.print, &field] {
            const std::optional<Value> now = field;
            return now ? Texts{print(*now)} : Texts{};
          }};
}

/// A flag with no value, which sets a field to `on`.
template <class Field>
Flag toggle(Text name, Field& field, Text help, Field on = true) {
  return {name, "", help, [=, &field](Text /*value*/) { field = on; },
          [=, &field] { return field == on ? Texts{""} : Texts{}; }};
}

/// The same flag, with something more to do once it has been parsed.
inline Flag also(Flag flag, const std::function<void()>& consequence) {
  flag.parse = [parse = flag.parse, consequence](Text text) {
    parse(text);
    consequence();
  };
  return flag;
}

inline Flag with_letter(char letter, Flag flag) {
  flag.letter = letter;
  return flag;
}

inline Flag for_command(Flag flag) {
  flag.is_of_view = false;
  return flag;
}

inline Flag on_status_line(Flag flag) {
  flag.on_status_line = true;
  return flag;
}

}  // namespace command::rows
