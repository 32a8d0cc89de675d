#pragma once

// Lines, words and numbers, as people and exporters really write them.

#include <glm/glm.hpp>
#include <optional>
#include <scanlight/error.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scanlight {

/// UTF-8, without a byte order mark.
[[nodiscard]] std::string decode_text(std::string bytes);

[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text, std::string_view unwanted = " \t");

/// Removes and returns the text before the first separator. The separator goes too.
std::string_view take_until(std::string_view& text, std::string_view separators);

/// Takes .5, +1, 1,5 and 1D+02 as well; and nan, inf and 1.#QNAN as NaN.
[[nodiscard]] std::optional<double> parse_number(std::string_view word);

/// Appends a space and the number, spelled so that Assimp reads it.
void append_number(std::string& text, double value);

/// Steps through the lines of a text that hold something, whatever ends or indents them.
/// Leaves out comments.
class Lines {
 public:
  enum class Backslash { continues_line, is_text };

  explicit Lines(std::string_view text, Backslash backslash = Backslash::continues_line)
      : rest_{text}, backslash_{backslash} {}

  /// False at the end. Throws for a line that starts with a terminal's colour code.
  bool next();

  [[nodiscard]] std::span<const std::string_view> words() const { return words_; }

  /// The first word, in lower case.
  [[nodiscard]] const std::string& keyword() const { return keyword_; }

  /// From one word to the end of the line, spaces included: a name or a path.
  [[nodiscard]] std::string_view text_from(std::size_t word) const;

  /// The words from `first` on as numbers. Throws unless there are at least `least`.
  const std::vector<double>& numbers(std::size_t first, std::size_t least);

  /// What follows this line.
  [[nodiscard]] std::string_view rest() const { return rest_; }

  /// Throws an Error that starts with the line's number.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  void split_line();

  std::string_view rest_;
  Backslash backslash_;
  std::size_t number_ = 0;
  std::vector<std::string_view> words_;
  std::string keyword_;
  std::vector<double> numbers_;
};

/// Map coordinates run into the millions, where a float can't tell centimetres apart. Positions
/// are passed on relative to the first one, and the offset goes into the model's transform.
class Recentering {
 public:
  [[nodiscard]] glm::dvec3 operator()(glm::dvec3 position);
  [[nodiscard]] glm::vec3 origin() const { return origin_.value_or(glm::vec3{0}); }

 private:
  std::optional<glm::vec3> origin_;
};

}  // namespace scanlight
