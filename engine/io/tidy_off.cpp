#include <algorithm>
#include <array>

#include "io/tidy.hpp"

namespace scanlight {
namespace {

/// Appends red, green, blue and alpha from 0 to 1. OFF allows that range or 0 to 255.
void append_color(std::string& text, std::span<const double> numbers, double white) {
  for (std::size_t i = 0; i < 4; ++i)
    append_number(text, numbers.size() >= 3 && i < numbers.size() ? numbers[i] / white : 1);
}

}  // namespace

void off_to_ply(Source& source) {
  std::string text = decode_text(std::move(source.bytes));
  // The keyword is optional, and some data sets run it together with the first count.
  Lines first_line{text};
  const std::size_t keyword_at =
      first_line.next() ? first_line.keyword().find("off") : std::string::npos;
  const std::string prefix =
      keyword_at == std::string::npos ? "" : first_line.keyword().substr(0, keyword_at);
  if (keyword_at != std::string::npos)
    text.replace(first_line.words()[0].data() - text.data(), keyword_at + 3, keyword_at + 3, ' ');

  Lines lines{text};
  if (!lines.next()) throw Error{"it is cut short: it ends before its counts"};
  const std::vector<double> counts = lines.numbers(0, 2);
  const bool has_normals = prefix.find('n') != std::string::npos;
  const std::size_t first_color = has_normals ? 6 : 3;

  // Every line is read first, because one value above 1 sets the range of all the colours.
  std::vector<std::vector<double>> records;
  const auto color_of = [&](std::size_t index) {
    const std::span<const double> numbers = records[index];
    const double skipped =
        static_cast<double>(index) < counts[0] ? static_cast<double>(first_color) : numbers[0] + 1;
    return numbers.subspan(static_cast<std::size_t>(skipped));
  };
  std::array<bool, 2> colored{};
  double white = 1;
  for (double index = 0; index < counts[0] + counts[1] && lines.next(); ++index) {
    const bool is_face = index >= counts[0];
    const std::vector<double>& numbers =
        records.emplace_back(lines.numbers(0, is_face ? 1 : first_color));
    if (is_face && !(numbers[0] >= 0 && numbers[0] < static_cast<double>(numbers.size()))) {
      lines.fail(
          "it is cut short, or its counts are wrong: a face has fewer corners than it claims");
    }
    const std::span<const double> color = color_of(records.size() - 1);
    if (color.size() < 3) continue;
    colored[is_face ? 1 : 0] = true;
    if (*std::max_element(color.begin(), color.end()) > 1) white = 255;
  }

  const std::string color_properties =
      "property float red\nproperty float green\nproperty float blue\nproperty float alpha\n";
  std::string& ply = source.bytes = "ply\nformat ascii 1.0\nelement vertex";
  append_number(ply, counts[0]);
  ply += "\nproperty float x\nproperty float y\nproperty float z\n";
  if (has_normals) ply += "property float nx\nproperty float ny\nproperty float nz\n";
  ply += (colored[0] ? color_properties : "") + "element face";
  append_number(ply, counts[1]);
  ply += "\nproperty list int int vertex_indices\n" + (colored[1] ? color_properties : "") +
         "end_header\n";

  for (std::size_t index = 0; index < records.size(); ++index) {
    std::vector<double>& numbers = records[index];
    const bool is_face = static_cast<double>(index) >= counts[0];
    if (!is_face) {
      const glm::dvec3 position = source.recenter({numbers[0], numbers[1], numbers[2]});
      std::copy_n(&position.x, 3, numbers.begin());
    }
    for (std::size_t i = 0; i < numbers.size() - color_of(index).size(); ++i)
      append_number(ply, numbers[i]);
    if (colored[is_face ? 1 : 0]) append_color(ply, color_of(index), white);
    ply += '\n';
  }
}

}  // namespace scanlight
