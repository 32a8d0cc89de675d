#pragma once

// The values of flags, from text and back. Each parser throws std::invalid_argument with what was
// wrong.

#include <filesystem>
#include <glm/glm.hpp>
#include <scanlight/light.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace command {

/// From `least` to `most` finite numbers between separators.
[[nodiscard]] std::vector<float> parse_numbers(std::string_view text, std::size_t least,
                                               std::size_t most, char separator = ',');

[[nodiscard]] float parse_number(std::string_view text, float low, float high);
[[nodiscard]] int parse_integer(std::string_view text, int low, int high);
[[nodiscard]] glm::vec3 parse_vector(std::string_view text);

/// Components from 0 to `brightest`.
[[nodiscard]] scanlight::Color parse_color(std::string_view text, float brightest = 1);

/// Two whole numbers from `low` to `high`.
[[nodiscard]] glm::ivec2 parse_pair(std::string_view text, char separator, int low, int high);

/// Such as "spot at=0,4,0 dir=0,-1,0 angle=20 color=1,1,1".
[[nodiscard]] scanlight::Light parse_light(std::string_view text);

/// A name that ends in .png or .ppm, or has no extension.
[[nodiscard]] std::filesystem::path parse_image_path(std::string_view text);

/// The fewest digits that read back as the same number.
[[nodiscard]] std::string text_of(float value);
[[nodiscard]] std::string text_of(glm::vec3 value);
[[nodiscard]] std::string text_of(const scanlight::Light& light);

}  // namespace command
