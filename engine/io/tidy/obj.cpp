#include <array>
#include <charconv>
#include <cmath>
#include <set>

#include "io/tidy/tidy.hpp"

namespace scanlight {
namespace {

constexpr std::array<const char*, 3> element_names{"vertex", "texture coordinate", "normal"};

class ObjTidier {
 public:
  ObjTidier(Source& source, std::string_view text) : source_{source}, lines_{text} {}

  std::string tidy() {
    while (lines_.next()) {
      const std::string& keyword = lines_.keyword();
      if (keyword == "v") {
        add_position();
      } else if (keyword == "vt" || keyword == "vn") {
        add_attribute(keyword == "vt" ? 1 : 2);
      } else if (keyword == "f" || keyword == "l" || keyword == "p") {
        add_face();
      } else if (keyword == "usemtl") {
        use_material();
      } else if (keyword == "mtllib") {
        add_libraries();
      } else if (keyword == "o" || keyword == "g") {
        faces_.append("g ").append(lines_.words().size() > 1 ? lines_.words()[1] : "default") +=
            '\n';
      }
    }
    if (totals_[0] == 0) throw Error{"it holds no vertices"};
    return assemble();
  }

 private:
  /// x y z, then perhaps w, or a colour and perhaps its alpha.
  void add_position() {
    const std::vector<double>& numbers = lines_.numbers(1, 3);
    const double w = numbers.size() == 4 && numbers[3] != 0 ? numbers[3] : 1;
    const glm::dvec3 position =
        source_.recenter(glm::dvec3{numbers[0], numbers[1], numbers[2]} / w);
    positions_.emplace_back(position);
    if (numbers.size() >= 6) {
      colors_.resize(totals_[0], glm::vec3{-1});
      colors_.emplace_back(numbers[3], numbers[4], numbers[5]);
    }
    ++totals_[0];
  }

  void add_attribute(int element) {
    const std::vector<double>& numbers = lines_.numbers(1, element == 1 ? 1 : 3);
    attributes_ += lines_.keyword();
    for (int i = 0; i <= element; ++i)
      append_number(attributes_, i < static_cast<int>(numbers.size()) ? numbers[i] : 0);
    attributes_ += '\n';
    ++totals_[element];
  }

  /// Indices are kept until the end, when it is known which of them the file can back.
  void add_face() {
    const std::size_t first = corners_.size();
    for (std::string_view word : lines_.words().subspan(1)) {
      const bool comment_follows = word.find('#') != std::string_view::npos;
      word = trim(take_until(word, "#"), ",");
      std::array<std::int64_t, 3> corner{};
      for (int element = 0; element < 3 && !word.empty(); ++element)
        corner[element] = index_from(take_until(word, "/"), element);
      if (corner[0] <= 0)
        lines_.fail("a face refers to a vertex before the first; they are counted from 1");
      corners_.push_back(corner);
      if (comment_follows) break;
    }
    const char kind = lines_.keyword()[0];
    std::size_t least_corners = 3;
    if (kind == 'l') least_corners = 2;
    if (kind == 'p') least_corners = 1;
    if (corners_.size() - first < least_corners) {
      if (lines_.rest().empty()) lines_.fail("the file stops in the middle of a face");
      source_.warnings.add("faces and lines with too few corners were left out");
      corners_.resize(first);
      return;
    }
    faces_.append({kind, '\n'});
    face_ends_.push_back(corners_.size());
  }

  /// From 1, or 0 for none. A negative index counts back from the last so far.
  [[nodiscard]] std::int64_t index_from(std::string_view word, int element) const {
    if (word.empty()) return 0;
    std::int64_t index = 0;
    if (std::from_chars(word.data(), word.data() + word.size(), index).ptr !=
        word.data() + word.size()) {
      const double value = parse_number(word).value_or(0.5);
      if (!(std::abs(value) < 1e15) || value != std::floor(value))
        lines_.fail("'" + std::string{word.substr(0, 40)} + "' is not an index");
      index = static_cast<std::int64_t>(value);
    }
    return index < 0 ? index + totals_[element] + 1 : index;
  }

  void use_material() {
    const std::string_view name = trim(lines_.text_from(1), "\"");
    if (name.empty()) return;
    used_materials_.emplace(name);
    faces_.append("usemtl ").append(name) += '\n';
  }

  /// One name that may hold spaces, or several that don't.
  void add_libraries() {
    const std::string_view whole = lines_.text_from(1);
    const auto words = lines_.words().subspan(1);
    const bool several =
        words.size() > 1 && extension_of(from_utf8(trim(words[0], "\""))) == ".mtl";
    for (const std::string_view name : several ? words : std::span{&whole, 1}) {
      if (!libraries_.emplace(name).second) continue;
      if (const auto path = source_.find("material file", name)) {
        add_library(*path);
      } else if (const auto own = source_.finder.find(source_.path.parent_path(),
                                                      to_utf8(source_.path.stem()) + ".mtl")) {
        source_.warnings.add("using the materials in '" + to_utf8(own->path.filename()) +
                             "' instead");
        add_library(own->path);
      }
    }
  }

  void add_library(const std::filesystem::path& path) {
    try {
      library_text_ += tidy_mtl(source_, path);
    } catch (const Error& error) {
      source_.warnings.add("material file '" + to_utf8(path) + "' can't be read: " + error.what());
    }
  }

  /// Gives each name that the faces use a material, even if the library spells it in another case.
  void match_materials() {
    source_.materials = library_text_;
    const std::string lower_library = lower_case(library_text_);
    for (const std::string& name : used_materials_) {
      const std::string heading = "newmtl " + name + '\n';
      if (library_text_.empty() || library_text_.find(heading) != std::string::npos) continue;
      const std::size_t found = lower_library.find(lower_case(heading));
      if (found == std::string::npos) {
        source_.warnings.add("material '" + name + "' is not in the material file");
        continue;
      }
      const std::size_t body = found + heading.size();
      source_.materials +=
          heading + library_text_.substr(body, library_text_.find("newmtl ", body) - body);
    }
  }

  /// Whether every corner has this element, and the file has what they refer to.
  bool is_backed(std::span<const std::array<std::int64_t, 3>> corners, int element) {
    const auto stray = std::find_if(corners.begin(), corners.end(), [&](const auto& corner) {
      return corner[element] <= 0 || corner[element] > totals_[element];
    });
    if (stray == corners.end()) return true;
    if (element == 0)
      throw Error{"a face refers to vertex " + std::to_string((*stray)[0]) +
                  ", but there are only " + std::to_string(totals_[0])};
    if ((*stray)[element] != 0)
      source_.warnings.add(std::string{"faces refer to a "} + element_names[element] +
                           " that isn't there; it was ignored");
    return false;
  }

  /// Assimp drops a whole mesh's attribute if one face lacks it, so such faces get a zero.
  void append_corners(std::string& text, std::span<const std::array<std::int64_t, 3>> corners) {
    const std::array backed{is_backed(corners, 0), is_backed(corners, 1), is_backed(corners, 2)};
    const int elements = totals_[2] > 0 ? 3 : 1 + static_cast<int>(totals_[1] > 0);
    for (const auto& corner : corners) {
      for (int element = 0; element < elements; ++element) {
        text += element == 0 ? ' ' : '/';
        if (totals_[element] > 0)
          text += std::to_string(backed[element] ? corner[element] : totals_[element] + 1);
      }
    }
  }

  std::string assemble() {
    match_materials();
    std::string text = "# A tidy copy, with its vertices first.\n";
    if (!source_.materials.empty()) text.append("mtllib ").append(joined_mtl_name) += '\n';

    if (!colors_.empty()) colors_.resize(positions_.size(), glm::vec3{-1});
    float white = 1;
    for (const glm::vec3& color : colors_)
      white = glm::any(glm::greaterThan(color, glm::vec3{1.5f})) ? 255 : white;
    if (white > 1)
      source_.warnings.add("vertex colours go above 1, so they were taken as 0 to 255");
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      text += 'v';
      for (int axis = 0; axis < 3; ++axis) append_number(text, positions_[i][axis]);
      for (int k = 0; k < 3 && !colors_.empty(); ++k)
        append_number(text, colors_[i][k] < 0 ? 1 : colors_[i][k] / white);
      text += '\n';
    }
    text.append(attributes_)
        .append(totals_[1] > 0 ? "vt 0 0\n" : "")
        .append(totals_[2] > 0 ? "vn 0 0 0\n" : "");

    text.reserve(text.size() + faces_.size() + 8 * corners_.size());
    std::size_t face = 0, start = 0;
    for (std::string_view rest = faces_; !rest.empty(); text += '\n') {
      const std::string_view line = take_until(rest, "\n");
      text += line;
      if (line.size() > 1) continue;
      append_corners(text, std::span{corners_}.subspan(start, face_ends_[face] - start));
      start = face_ends_[face++];
    }
    return text;
  }

  Source& source_;
  Lines lines_;
  std::array<std::int64_t, 3> totals_{};
  std::vector<glm::vec3> positions_, colors_;
  std::string attributes_;
  std::string faces_;  // a line for each; a face's corners are added to it at the end
  std::vector<std::array<std::int64_t, 3>> corners_;
  std::vector<std::size_t> face_ends_;
  std::set<std::string, std::less<>> libraries_, used_materials_;
  std::string library_text_;
};

}  // namespace

void tidy_obj(Source& source) {
  const std::string text = decode_text(std::move(source.bytes));
  source.bytes = ObjTidier{source, text}.tidy();
}

}  // namespace scanlight
