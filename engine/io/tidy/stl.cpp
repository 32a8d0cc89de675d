#include <array>
#include <cstdint>
#include <cstring>

#include "io/tidy/tidy.hpp"

namespace scanlight {
namespace {

// A binary STL: a header, a count, and for each facet a normal, three corners and two spare bytes.
constexpr std::size_t header_size = 80;
constexpr std::size_t first_facet = 84;
constexpr std::size_t facet_size = 50;

/// Assimp knows a binary file only by its exact size, and by its not starting with "solid".
void set_facet_count(std::string& bytes, std::size_t count) {
  if (count == 0) throw Error{"it holds no triangles"};
  const auto stored = static_cast<std::uint32_t>(count);
  bytes.resize(first_facet + count * facet_size);
  std::memcpy(&bytes[header_size], &stored, sizeof stored);
  if (!bytes.starts_with("COLOR")) bytes[0] = '_';
}

void tidy_binary(Source& source) {
  std::string& bytes = source.bytes;
  if (bytes.size() < first_facet) throw Error{"it is cut short: it ends inside its header"};
  std::uint32_t claimed = 0;
  std::memcpy(&claimed, &bytes[header_size], sizeof claimed);
  const std::size_t present = (bytes.size() - first_facet) / facet_size;
  if (claimed > present) {
    throw Error{"it is cut short: it claims " + std::to_string(claimed) + " triangles but holds " +
                std::to_string(present)};
  }
  if (claimed == 0 && present > 0)
    source.warnings.add("its triangle count is 0, so its size was used instead");
  set_facet_count(bytes, claimed == 0 ? present : claimed);
}

/// Text becomes binary, which has only one spelling. Line breaks can fall anywhere.
class TextStl {
 public:
  TextStl(Source& source, std::string_view text) : source_{source}, lines_{text} {}

  std::string to_binary() {
    while (lines_.next()) {
      for (const std::string_view word : lines_.words())
        axis_ < 3 ? take_coordinate(word) : take_keyword(lower_case(word));
    }
    if (!ended_ && (in_facet_ || axis_ < 3)) throw Error{"it is cut short: it ends inside a facet"};
    if (!ended_) source_.warnings.add("it has no 'endsolid', so it may be cut short");
    set_facet_count(bytes_, (bytes_.size() - first_facet) / facet_size);
    return std::move(bytes_);
  }

 private:
  void take_coordinate(std::string_view word) {
    const std::optional<double> value = parse_number(word);
    if (!value) lines_.fail("'" + std::string{word.substr(0, 40)} + "' is not a number");
    position_[axis_++] = *value;
    if (axis_ == 3) loop_.emplace_back(source_.recenter(position_));
  }

  void take_keyword(const std::string& keyword) {
    if (keyword == "vertex" && in_facet_) axis_ = 0;
    if (keyword == "facet" || keyword == "endsolid") ended_ = keyword == "endsolid";
    if (keyword == "normal" || keyword == "loop") in_facet_ = true;
    if (keyword != "endloop") return;
    if (loop_.size() < 3) lines_.fail("a facet has fewer than three vertices");
    for (std::size_t i = 2; i < loop_.size(); ++i) {
      const std::array facet{glm::vec3{0}, loop_[0], loop_[i - 1], loop_[i]};
      bytes_.append(reinterpret_cast<const char*>(facet.data()), sizeof facet).append(2, '\0');
    }
    loop_.clear();
    in_facet_ = false;
  }

  Source& source_;
  Lines lines_;
  std::string bytes_ = std::string(first_facet, ' ');
  std::vector<glm::vec3> loop_;
  glm::dvec3 position_{0};
  int axis_ = 3;  // of the coordinate that comes next, if one does
  bool ended_ = false;
  bool in_facet_ = false;
};

}  // namespace

void tidy_stl(Source& source) {
  // Binary headers often start with "solid" too. The count has a zero byte below 16 million facets.
  const std::string_view start = std::string_view{source.bytes}.substr(0, 1024);
  const bool utf16 = start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF");
  if (utf16 || start.substr(0, 200).find('\0') == std::string_view::npos) {
    const std::string text = decode_text(std::move(source.bytes));
    source.bytes = TextStl{source, text}.to_binary();
  } else {
    tidy_binary(source);
  }
}

}  // namespace scanlight
