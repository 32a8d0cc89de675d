#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <functional>

#include "io/tidy/tidy.hpp"

namespace scanlight {
namespace {

struct PlyType {
  std::string_view name, alias;
  std::size_t size;
  double white;  // what a full colour component is
  double (*read)(const char*);
};

template <class T>
double read_as(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

constexpr std::array<PlyType, 8> ply_types{{
    {"char", "int8", 1, 127, read_as<std::int8_t>},
    {"uchar", "uint8", 1, 255, read_as<std::uint8_t>},
    {"short", "int16", 2, 255, read_as<std::int16_t>},
    {"ushort", "uint16", 2, 65535, read_as<std::uint16_t>},
    {"int", "int32", 4, 255, read_as<std::int32_t>},
    {"uint", "uint32", 4, 255, read_as<std::uint32_t>},
    {"float", "float32", 4, 1, read_as<float>},
    {"double", "float64", 8, 1, read_as<double>},
}};

struct Property {
  std::string name;
  const PlyType* type;
  const PlyType* count_type;  // null unless it is a list
  int axis;                   // of a vertex's position, or -1
  int channel;                // of a colour, or -1
  bool is_index_list;
  bool passed_on;
};

enum class Format { ascii, little_endian, big_endian, unknown };

enum class Kind { other = -1, vertex, face };

struct Element {
  std::string name;
  Kind kind;
  double count;
  std::vector<Property> properties;
};

int place_in(std::initializer_list<std::string_view> names, std::string_view name) {
  const auto* found = std::find(names.begin(), names.end(), name);
  return found == names.end() ? -1 : static_cast<int>(found - names.begin());
}

/// Reads every number, to be sure that it is there, and writes it again as little-endian binary:
/// the form that Assimp reads most surely. Only vertices and faces are passed on.
class PlyTidier {
 public:
  PlyTidier(Source& source, std::string_view bytes)
      : source_{source}, lines_{bytes, Lines::Backslash::is_text} {}

  std::string tidy() {
    read_header();
    rest_ = lines_.rest();
    text_ = "ply\nformat binary_little_endian 1.0\n" + texture_comment_;
    // If the data starts with the byte of a line's end, Assimp takes that for part of the header.
    // So it starts with a zero, in an element that Assimp knows and passes over.
    text_ += "element edge 1\nproperty uchar zero\n";
    for (const Element& element : elements_) {
      check_properties(element);
      if (element.name == "tristrips" && element.count > 0)
        throw Error{"it holds triangle strips, which are not read; export it with faces"};
      if (element.name == "edge" && element.count > 0)
        source_.warnings.add("its separate edges were left out");
      if (element.kind != Kind::other && element.count > 0) text_ += header_of(element);
    }
    text_ += "end_header\n";
    write(std::uint8_t{0});

    text_.reserve(text_.size() + rest_.size() * 4 / 3);  // a count of one byte becomes four
    for (const Element& element : elements_) {
      for (done_ = 0; done_ < element.count && !element.properties.empty(); ++done_)
        copy_record(element);
    }
    return std::move(text_);
  }

 private:
  [[nodiscard]] const PlyType* type_at(std::size_t word) const {
    const std::string name = lower_case(lines_.words()[word]);
    for (const PlyType& type : ply_types) {
      if (name == type.name || name == type.alias) return &type;
    }
    lines_.fail("'" + name.substr(0, 40) + "' is not a PLY type");
  }

  void read_header() {
    if (!lines_.next() || lines_.keyword() != "ply") throw Error{"it does not start with 'ply'"};
    while (lines_.next() && lines_.keyword() != "end_header") {
      const std::size_t words = lines_.words().size();
      const std::string second = words > 1 ? lower_case(lines_.words()[1]) : "";
      if (lines_.keyword() == "format") {
        const int place = place_in({"ascii", "binary_little_endian", "binary_big_endian"}, second);
        format_ = place < 0 ? Format::unknown : static_cast<Format>(place);
      } else if (lines_.keyword() == "comment" && second == "texturefile") {
        source_.find_texture(source_.path.parent_path(), lines_.text_from(2));
        if (texture_comment_.empty())
          texture_comment_ = "comment TextureFile " + std::string{lines_.text_from(2)} + " \n";
      } else if (lines_.keyword() == "element") {
        add_element(second);
      } else if (lines_.keyword() == "property" && !elements_.empty() &&
                 words >= (second == "list" ? 5 : 3)) {
        add_property(second == "list");
      }
    }
    if (lines_.keyword() != "end_header")
      throw Error{"it is cut short: its header has no 'end_header'"};
    if (format_ == Format::unknown) throw Error{"its header names no known format"};
    if (vertex_count_ == 0) throw Error{"it holds no vertices"};
  }

  void add_element(const std::string& name) {
    const Element element{
        name, static_cast<Kind>(place_in({"vertex", "face"}, name)), lines_.numbers(2, 1)[0], {}};
    if (!(element.count >= 0) || element.count != std::floor(element.count))
      lines_.fail("a count must be a whole number, and not negative");
    const bool repeated =
        std::any_of(elements_.begin(), elements_.end(),
                    [&](const Element& other) { return other.kind == element.kind; });
    if (repeated && element.kind != Kind::other) lines_.fail("it has two '" + name + "' elements");
    if (element.kind == Kind::vertex) vertex_count_ = element.count;
    elements_.push_back(element);
  }

  /// Without these, Assimp would make up a model at the origin, or crash.
  static void check_properties(const Element& element) {
    const auto lacks = [&](const auto& is_it) {
      return element.count > 0 &&
             std::none_of(element.properties.begin(), element.properties.end(), is_it);
    };
    for (const int axis : {0, 1}) {
      if (element.kind == Kind::vertex &&
          lacks([&](const Property& property) { return property.axis == axis; }))
        throw Error{"its vertices have no x and y"};
    }
    if (element.kind == Kind::face && lacks(std::mem_fn(&Property::is_index_list)))
      throw Error{"its faces have no list of vertex_indices"};
  }

  void add_property(bool is_list) {
    Element& element = elements_.back();
    std::string name = lower_case(lines_.words()[is_list ? 4 : 2]);
    if (name.starts_with("diffuse_")) name.erase(0, 8);
    const int axis =
        element.kind == Kind::vertex && !is_list ? place_in({"x", "y", "z"}, name) : -1;
    const int channel = is_list ? -1
                                : std::max(place_in({"red", "green", "blue", "alpha"}, name),
                                           place_in({"r", "g", "b", "a"}, name));
    Property& property = element.properties.emplace_back(
        Property{name, type_at(is_list ? 3 : 1), is_list ? type_at(2) : nullptr, axis, channel,
                 is_list && name.starts_with("vertex_ind"), false});
    property.passed_on = is_passed_on(element, property);
  }

  /// Assimp makes an object for each value, so the unused ones, which can be dozens, stay behind.
  static bool is_passed_on(const Element& element, const Property& property) {
    if (element.kind == Kind::face)
      return property.is_index_list ||
             (property.count_type != nullptr && property.name == "texcoord");
    return element.kind == Kind::vertex && property.count_type == nullptr &&
           (property.channel >= 0 ||
            place_in({"nx", "ny", "nz", "u", "v", "s", "t", "texture_u", "texture_v"},
                     property.name) >= 0);
  }

  static bool has_texcoords(const Element& face) {
    return std::any_of(
        face.properties.begin(), face.properties.end(),
        [](const Property& property) { return property.passed_on && !property.is_index_list; });
  }

  static std::string header_of(const Element& element) {
    std::string header = "element " + element.name;
    append_number(header, element.count);
    header += '\n';
    if (element.kind == Kind::face) {
      return header + "property list int int vertex_indices\n" +
             (has_texcoords(element) ? "property list int float texcoord\n" : "");
    }
    for (const Property& property : element.properties) {
      if (property.passed_on) header += "property float " + property.name + '\n';
    }
    return header + "property float x\nproperty float y\nproperty float z\n";
  }

  double next_number(const Element& element, const PlyType& type) {
    if (format_ == Format::ascii) {
      if (next_word_ >= line_numbers_.size() && lines_.next()) {
        line_numbers_ = lines_.numbers(0, 1);
        next_word_ = 0;
      }
      if (next_word_ < line_numbers_.size()) return line_numbers_[next_word_++];
    } else if (rest_.size() >= type.size) {
      const char* bytes = rest_.data();
      rest_.remove_prefix(type.size);
      if (format_ == Format::little_endian) return type.read(bytes);
      std::array<char, 8> reversed{};
      std::reverse_copy(bytes, bytes + type.size, reversed.begin());
      return type.read(reversed.data());
    }
    std::string cause = "it is cut short, or its header is wrong: of";
    append_number(cause, element.count);
    cause += " '" + element.name + "' entries, the data ends after";
    append_number(cause, done_);
    throw Error{cause};
  }

  template <class T>
  void write(T value) {
    text_.append(std::bit_cast<std::array<char, sizeof(T)>>(value).data(), sizeof(T));
  }

  void read_list(const Element& element, const Property& property) {
    const double count = next_number(element, *property.count_type);
    if (!(count >= 0 && count < 1e9)) throw Error{"a list in its data has an impossible length"};
    const bool indices = property.is_index_list;
    if (property.passed_on) indices ? corners_.clear() : texcoords_.clear();
    for (int i = 0; i < static_cast<int>(count); ++i) {
      const double value = next_number(element, *property.type);
      if (!property.passed_on) continue;
      if (indices && !(value >= 0 && value < vertex_count_ && value == std::floor(value))) {
        std::string cause = "a face refers to vertex";
        append_number(cause, value);
        cause += ", but they are numbered from 0 to";
        append_number(cause, vertex_count_ - 1);
        throw Error{cause};
      }
      indices ? corners_.push_back(static_cast<std::int32_t>(value))
              : texcoords_.push_back(static_cast<float>(value));
    }
  }

  template <class T>
  void write_list(const std::vector<T>& values) {
    write(static_cast<std::int32_t>(values.size()));
    text_.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
  }

  /// Assimp counts on the corners coming first, and on a pair of coordinates for each.
  void write_face(const Element& element) {
    write_list(corners_);
    if (!has_texcoords(element)) return;
    texcoords_.resize(2 * corners_.size());
    write_list(texcoords_);
  }

  void copy_record(const Element& element) {
    glm::dvec3 position{0};
    std::optional<glm::vec4> color;
    for (const Property& property : element.properties) {
      if (property.count_type != nullptr) {
        read_list(element, property);
        continue;
      }
      double value = next_number(element, *property.type);
      if (property.axis >= 0) {
        position[property.axis] = value;
        continue;
      }
      if (property.channel >= 0) {
        value /= property.type->white;
        color.emplace(color.value_or(glm::vec4{1}))[property.channel] = static_cast<float>(value);
      }
      if (property.passed_on) write(static_cast<float>(value));
    }
    if (element.kind == Kind::vertex) write(glm::vec3{source_.recenter(position)});
    if (element.kind == Kind::face) write_face(element);
    if (element.kind == Kind::face && color && corners_.size() >= 3)
      source_.face_colors.push_back(*color);
    next_word_ = line_numbers_.size();  // whatever else is on the line isn't declared
  }

  Source& source_;
  Lines lines_;
  Format format_ = Format::unknown;
  std::string texture_comment_;
  std::vector<Element> elements_;
  double vertex_count_ = 0;

  std::string_view rest_;
  std::vector<std::int32_t> corners_;  // of the face being read
  std::vector<float> texcoords_;
  std::vector<double> line_numbers_;
  std::size_t next_word_ = 0;
  double done_ = 0;
  std::string text_;  // the tidy file
};

}  // namespace

void tidy_ply(Source& source) {
  const std::string bytes = decode_text(std::move(source.bytes));
  source.bytes = PlyTidier{source, bytes}.tidy();
  source.path.replace_extension(".ply");
}

}  // namespace scanlight
