#include "io/text/text.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "io/files/paths.hpp"
#include "support/components.hpp"

namespace scanlight {
namespace {

bool ends_line(char c) { return c == '\n' || c == '\r'; }

/// Spaces, tabs, and the padding and end-of-file marks that old programs leave.
bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' ' && !ends_line(c); }

std::optional<double> parse_plain_number(std::string_view word) {
  double value = 0;
  const auto [end, error] = fast_float::from_chars(word.data(), word.data() + word.size(), value);
  return error != std::errc::invalid_argument && end == word.data() + word.size()
             ? std::optional{value}
             : std::nullopt;
}

}  // namespace

std::string decode_text(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    const std::size_t high = bytes[0] == '\xFF' ? 1 : 0;
    std::u16string units;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
      units += static_cast<char16_t>(static_cast<unsigned char>(bytes[i + high]) << 8 |
                                     static_cast<unsigned char>(bytes[i + 1 - high]));
    }
    bytes = to_utf8(units);
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  return bytes;
}

std::string lower_case(std::string_view text) {
  std::string result{text};
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

std::string_view trim(std::string_view text, std::string_view unwanted) {
  const std::size_t first = text.find_first_not_of(unwanted);
  return first == std::string_view::npos
             ? ""
             : text.substr(first, text.find_last_not_of(unwanted) + 1 - first);
}

std::string_view take_until(std::string_view& text, std::string_view separators) {
  // Words are short, and find_first_of calls memchr for each of their letters.
  const std::string_view taken{
      text.begin(),
      std::find_first_of(text.begin(), text.end(), separators.begin(), separators.end())};
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

std::optional<double> parse_number(std::string_view word) {
  if (const auto value = parse_plain_number(word)) return value;
  std::string plain = lower_case(trim(word, "+,;"));
  if (plain.find(".#") != std::string::npos) return std::numeric_limits<double>::quiet_NaN();
  if (plain.starts_with("\xE2\x88\x92")) plain.replace(0, 3, "-");  // a typographer's minus
  if (plain.ends_with('f') && !plain.ends_with("inf")) plain.pop_back();
  std::replace(plain.begin(), plain.end(), ',', '.');
  std::replace(plain.begin(), plain.end(), 'd', 'e');
  const std::size_t exponent = plain.find('e', 1);
  const bool sign_comes_first =
      exponent != std::string::npos && (plain[exponent - 1] == '+' || plain[exponent - 1] == '-');
  if (sign_comes_first) std::swap(plain[exponent - 1], plain[exponent]);
  return parse_plain_number(plain);
}

void append_number(std::string& text, double value) {
  const auto narrow = static_cast<float>(value);
  std::array<char, 32> digits{' '};
  char* end = digits.data() + digits.size();
  if (!std::isfinite(narrow)) {
    text += " nan";
  } else if (std::abs(value) < 1e15 && value == std::floor(value)) {
    text.append(digits.data(),
                std::to_chars(&digits[1], end, static_cast<std::int64_t>(value)).ptr);
  } else {
    text.append(digits.data(), std::to_chars(&digits[1], end, narrow).ptr);
  }
}

bool Lines::next() {
  words_.clear();
  while (words_.empty() && !rest_.empty()) {
    split_line();
    while (backslash_ == Backslash::continues_line && !words_.empty() &&
           words_.back().ends_with('\\')) {
      words_.back().remove_suffix(1);
      if (words_.back().empty()) words_.pop_back();
      split_line();
    }
  }
  keyword_ = words_.empty() ? "" : lower_case(words_[0]);
  return !words_.empty();
}

void Lines::split_line() {
  ++number_;
  const char* at = rest_.data();
  const char* end = at + rest_.size();
  const auto blank_size = [&](const char* c) -> int {
    if (is_blank(*c)) return 1;
    if (static_cast<unsigned char>(*c) < 0x80) return 0;
    const std::string_view ahead{c, end};
    if (ahead.starts_with("\xC2\xA0")) return 2;       // a no-break space, pasted from a web page
    return ahead.starts_with("\xEF\xBB\xBF") ? 3 : 0;  // the mark of a second file joined on
  };
  while (at != end && !ends_line(*at) && *at != '#') {
    const char* start = at;
    while (at != end && !ends_line(*at) && blank_size(at) == 0) ++at;
    if (at != start) {
      words_.emplace_back(start, at);
    } else {
      at += blank_size(at);
    }
  }
  // What is left of such a code would pass for the keyword, and the line would be dropped.
  const char* first = words_.empty() ? rest_.data() : words_[0].data();
  if (first > rest_.data() && first[-1] == '\x1B')
    fail("it holds a terminal's colour codes; save the file itself, not what a program displayed");
  at = std::find_if(at, end, ends_line);
  rest_ = {at, end};
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
}

std::string_view Lines::text_from(std::size_t word) const {
  if (word >= words_.size()) return "";
  return {&words_[word].front(), &words_.back().back() + 1};
}

const std::vector<double>& Lines::numbers(std::size_t first, std::size_t least) {
  numbers_.clear();
  for (std::size_t i = first; i < words_.size(); ++i) {
    std::string_view word = words_[i];
    const std::size_t comment =
        word.find(".#") == std::string_view::npos ? word.find('#') : std::string_view::npos;
    word = word.substr(0, comment);
    // Commas part numbers if there are several in a word, or points beside them; otherwise they are
    // decimal.
    const bool is_list =
        std::count(word.begin(), word.end(), ',') > 1 ||
        (word.find(',') != std::string_view::npos && word.find('.') != std::string_view::npos);
    while (!word.empty() && word != ",") {
      const std::string_view item = take_until(word, is_list ? "," : "");
      const std::optional<double> value = parse_number(item);
      if (!value) fail("'" + std::string{item.substr(0, 40)} + "' is not a number");
      numbers_.push_back(*value);
    }
    if (comment != std::string_view::npos) break;
  }
  if (numbers_.size() < least)
    fail("it needs " + std::to_string(least) + " numbers but has " +
         std::to_string(numbers_.size()));
  return numbers_;
}

void Lines::fail(const std::string& cause) const {
  throw Error{"line " + std::to_string(number_) + ": " + cause};
}

glm::dvec3 Recentering::operator()(glm::dvec3 position) {
  if (!origin_ && is_finite(glm::vec3{position})) {
    origin_ = glm::mix(glm::vec3{0}, glm::vec3{position},
                       glm::greaterThan(glm::abs(position), glm::dvec3{1e5}));
  }
  return position - glm::dvec3{origin()};
}

}  // namespace scanlight
