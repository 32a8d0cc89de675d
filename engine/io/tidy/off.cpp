#include <algorithm>

#include "io/tidy/tidy.hpp"

namespace scanlight {
namespace {

/// The vertices or the faces. Each is a line of numbers that may end in a colour.
struct Section {
  double count;
  std::vector<std::vector<double>> records, colors;
  bool colored = false;
  double white = 1;  // one value above 1 sets the range of them all

  void add(std::span<const double> numbers, std::size_t before_color) {
    records.emplace_back(numbers.begin(),
                         numbers.begin() + static_cast<std::ptrdiff_t>(before_color));
    const std::span color =
        numbers.subspan(numbers.size() >= before_color + 3 ? before_color : numbers.size());
    colors.emplace_back(color.begin(), color.end());
    colored = colored || !color.empty();
    if (std::any_of(color.begin(), color.end(), [](double value) { return value > 1; }))
      white = 255;
  }

  [[nodiscard]] bool is_complete() const { return !(static_cast<double>(records.size()) < count); }

  [[nodiscard]] std::string header(const char* name, const std::string& properties) const {
    std::string text = std::string{"element "} + name;
    append_number(text, count);
    return text + '\n' + properties +
           (colored ? "property float red\nproperty float green\nproperty float blue\nproperty "
                      "float alpha\n"
                    : "");
  }

  [[nodiscard]] std::string body() const {
    std::string text;
    for (std::size_t i = 0; i < records.size(); ++i) {
      for (const double number : records[i]) append_number(text, number);
      for (std::size_t k = 0; colored && k < 4; ++k)
        append_number(text, k < colors[i].size() ? colors[i][k] / white : 1);
      text += '\n';
    }
    return text;
  }
};

/// Blanks out the keyword, which is optional and which some data sets run together with the first
/// count. Returns the letters in front of its "OFF".
std::string take_keyword(std::string& text) {
  Lines lines{text};
  const std::size_t place = lines.next() ? lines.keyword().find("off") : std::string::npos;
  if (place == std::string::npos) return "";
  text.replace(lines.words()[0].data() - text.data(), place + 3, place + 3, ' ');
  return lines.keyword().substr(0, place);
}

}  // namespace

void off_to_ply(Source& source) {
  std::string text = decode_text(std::move(source.bytes));
  const bool has_normals = take_keyword(text).find('n') != std::string::npos;
  Lines lines{text};
  if (!lines.next()) throw Error{"it is cut short: it ends before its counts"};
  Section vertices{lines.numbers(0, 2)[0], {}, {}};
  Section faces{lines.numbers(0, 2)[1], {}, {}};

  const std::size_t vertex_size = has_normals ? 6 : 3;
  while (!vertices.is_complete() && lines.next()) {
    vertices.add(lines.numbers(0, vertex_size), vertex_size);
    std::vector<double>& numbers = vertices.records.back();
    const glm::dvec3 position = source.recenter({numbers[0], numbers[1], numbers[2]});
    for (int axis = 0; axis < 3; ++axis) numbers[axis] = position[axis];
  }
  while (!faces.is_complete() && lines.next()) {
    const std::vector<double>& numbers = lines.numbers(0, 1);
    if (!(numbers[0] >= 0 && numbers[0] < static_cast<double>(numbers.size()))) {
      lines.fail(
          "it is cut short, or its counts are wrong: a face has fewer corners than it claims");
    }
    faces.add(numbers, static_cast<std::size_t>(numbers[0]) + 1);
  }

  const std::string normals =
      has_normals ? "property float nx\nproperty float ny\nproperty float nz\n" : "";
  source.bytes = "ply\nformat ascii 1.0\n" +
                 vertices.header(
                     "vertex", "property float x\nproperty float y\nproperty float z\n" + normals) +
                 faces.header("face", "property list int int vertex_indices\n") + "end_header\n" +
                 vertices.body() + faces.body();
}

}  // namespace scanlight
