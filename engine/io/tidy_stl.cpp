#include <array>
#include <cstdint>
#include <cstring>

#include "io/tidy.hpp"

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
    source.warn("its triangle count is 0, so its size was used instead");
  set_facet_count(bytes, claimed == 0 ? present : claimed);
}

/// Text becomes binary, which has only one spelling. Line breaks can fall anywhere.
void tidy_text(Source& source) {
  const std::string text = decode_text(std::move(source.bytes));
  std::string& bytes = source.bytes = std::string(first_facet, ' ');
  std::vector<glm::vec3> loop;
  glm::dvec3 position{0};
  int axis = 3;
  bool ended = false, in_facet = false;

  for (Lines lines{text}; lines.next();) {
    for (const std::string_view word : lines.words()) {
      if (axis < 3) {
        const std::optional<double> value = parse_number(word);
        if (!value) lines.fail("'" + std::string{word.substr(0, 40)} + "' is not a number");
        position[axis++] = *value;
        if (axis == 3) loop.emplace_back(source.recenter(position));
        continue;
      }
      const std::string keyword = lower_case(word);
      if (keyword == "vertex" && in_facet) axis = 0;
      if (keyword == "facet" || keyword == "endsolid") ended = keyword == "endsolid";
      if (keyword == "normal" || keyword == "loop") in_facet = true;
      if (keyword != "endloop") continue;
      if (loop.size() < 3) lines.fail("a facet has fewer than three vertices");
      for (std::size_t i = 2; i < loop.size(); ++i) {
        const std::array facet{glm::vec3{0}, loop[0], loop[i - 1], loop[i]};
        bytes.append(reinterpret_cast<const char*>(facet.data()), sizeof facet).append(2, '\0');
      }
      loop.clear();
      in_facet = false;
    }
  }
  if (!ended && (in_facet || axis < 3)) throw Error{"it is cut short: it ends inside a facet"};
  if (!ended) source.warn("it has no 'endsolid', so it may be cut short");
  set_facet_count(bytes, (bytes.size() - first_facet) / facet_size);
}

}  // namespace

void tidy_stl(Source& source) {
  // Binary headers often start with "solid" too. The count has a zero byte below 16 million facets.
  const std::string_view start = std::string_view{source.bytes}.substr(0, 1024);
  const bool utf16 = start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF");
  if (utf16 || start.substr(0, 200).find('\0') == std::string_view::npos) {
    tidy_text(source);
  } else {
    tidy_binary(source);
  }
}

}  // namespace scanlight
