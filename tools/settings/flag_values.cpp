#include "settings/flag_values.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>

#include "io/files/paths.hpp"

namespace command {
namespace {

[[noreturn]] void refuse(std::string_view text, const std::string& wanted) {
  throw std::invalid_argument{"'" + std::string{text} + "' is not " + wanted};
}

std::string range_text(double low, double high) {
  std::ostringstream text;
  text << "from " << low << " to " << high;
  return text.str();
}

float parse_finite(std::string_view text) {
  std::string_view digits = text.substr(std::min(text.find_first_not_of(" +"), text.size()));
  digits = digits.substr(0, digits.find_last_not_of(' ') + 1);
  double value = 0;
  const auto [end, error] =
      fast_float::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc{} || end != digits.data() + digits.size() ||
      !std::isfinite(static_cast<float>(value)))
    refuse(text, "a finite number");
  return static_cast<float>(value);
}

/// The name=value words of a light. Each is taken once, and none may be left over.
class LightFields {
 public:
  explicit LightFields(std::istream& words) {
    for (std::string word; words >> word;) {
      const std::size_t equals = word.find('=');
      if (equals == std::string::npos) refuse(word, "of the form name=value");
      fields_[word.substr(0, equals)] = word.substr(equals + 1);
    }
  }

  /// Without a default, the field is required.
  std::string take(const std::string& name, const char* otherwise = nullptr) {
    if (auto field = fields_.extract(name)) return field.mapped();
    if (otherwise == nullptr) throw std::invalid_argument{"this light needs " + name + "="};
    return otherwise;
  }

  void check_all_taken() const {
    if (!fields_.empty())
      throw std::invalid_argument{"this light has no use for " + fields_.begin()->first + "="};
  }

 private:
  std::map<std::string, std::string> fields_;
};

}  // namespace

std::vector<float> parse_numbers(std::string_view text, std::size_t least, std::size_t most,
                                 char separator) {
  std::vector<float> numbers;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    numbers.push_back(parse_finite(text.substr(start, end - start)));
    start = end + 1;
  }
  if (numbers.size() < least || numbers.size() > most) {
    refuse(text, std::to_string(least) + (most > least ? " or " + std::to_string(most) : "") +
                     " numbers parted by '" + separator + "'");
  }
  return numbers;
}

float parse_number(std::string_view text, float low, float high) {
  const float value = parse_finite(text);
  if (value < low || value > high) refuse(text, range_text(low, high));
  return value;
}

int parse_integer(std::string_view text, int low, int high) {
  const double value = parse_finite(text);
  if (value < low || value > high || value != std::floor(value))
    refuse(text, "a whole number " + range_text(low, high));
  return static_cast<int>(value);
}

glm::vec3 parse_vector(std::string_view text) {
  const std::vector<float> numbers = parse_numbers(text, 3, 3);
  return {numbers[0], numbers[1], numbers[2]};
}

scanlight::Color parse_color(std::string_view text, float brightest) {
  const scanlight::Color color = parse_vector(text);
  if (color != glm::clamp(color, 0.0f, brightest))
    refuse(text, "a colour with components " + range_text(0, brightest));
  return color;
}

glm::ivec2 parse_pair(std::string_view text, char separator, int low, int high) {
  const std::size_t middle = text.find(separator);
  if (middle == std::string_view::npos)
    refuse(text, std::string{"two numbers parted by '"} + separator + "'");
  return {parse_integer(text.substr(0, middle), low, high),
          parse_integer(text.substr(middle + 1), low, high)};
}

scanlight::Light parse_light(std::string_view text) {
  using scanlight::LightType;
  std::istringstream words{std::string{text}};
  std::string type;
  words >> type;
  if (type != "directional" && type != "point" && type != "spot")
    refuse(type, "directional, point, spot or none");
  LightFields fields{words};

  scanlight::Light light;
  if (type != "directional") {
    light.type = type == "point" ? LightType::point : LightType::spot;
    light.position = parse_vector(fields.take("at"));
    const glm::vec3 fade = parse_vector(fields.take("attenuation", "1,0,0"));
    light.attenuation = {fade.x, fade.y, fade.z};
  }
  if (type != "point") light.direction = parse_vector(fields.take("dir"));
  if (type == "spot") {
    light.angle_degrees = parse_number(fields.take("angle"), 0, 180);
    light.soft_edge_degrees = parse_number(fields.take("soft", "0"), 0, 180);
  }
  light.color = parse_color(fields.take("color", "1,1,1"), 1e6f);
  const std::string space = fields.take("space", "world");
  if (space != "world" && space != "camera") refuse(space, "world or camera");
  light.follows_camera = space == "camera";
  fields.check_all_taken();
  return light;
}

std::filesystem::path parse_image_path(std::string_view text) {
  std::filesystem::path path = scanlight::from_utf8(text);
  const std::string extension = scanlight::extension_of(path);
  if (text.empty() || (!extension.empty() && extension != ".png" && extension != ".ppm"))
    throw std::invalid_argument{"'" + std::string{text} + "' must end in .png or .ppm"};
  return path;
}

std::string text_of(float value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string text_of(glm::vec3 value) {
  return text_of(value.x) + ',' + text_of(value.y) + ',' + text_of(value.z);
}

std::string text_of(const scanlight::Light& light) {
  using scanlight::LightType;
  constexpr std::array types{"directional", "point", "spot"};
  std::string text = types[static_cast<std::size_t>(light.type)];
  const scanlight::Attenuation& fade = light.attenuation;
  if (light.type != LightType::directional)
    text += " at=" + text_of(light.position) +
            " attenuation=" + text_of(glm::vec3{fade.constant, fade.linear, fade.quadratic});
  if (light.type != LightType::point) text += " dir=" + text_of(light.direction);
  if (light.type == LightType::spot)
    text += " angle=" + text_of(light.angle_degrees) + " soft=" + text_of(light.soft_edge_degrees);
  return text + " color=" + text_of(light.color) + (light.follows_camera ? " space=camera" : "");
}

}  // namespace command
