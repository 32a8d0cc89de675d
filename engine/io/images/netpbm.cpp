// A file is a magic number, a width, a height, the value that stands for white, and the samples.

#include "io/images/netpbm.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "io/text/text.hpp"

namespace scanlight {
namespace {

constexpr const char* bad_header = "it is cut short, or its header is wrong";

struct Header {
  int channels = 0;
  glm::ivec2 size{0};
  double white = 0;
};

/// The first two letters. Windows PowerShell's `>` writes text as UTF-16.
std::string magic_number(std::string_view bytes) {
  return decode_text(std::string{bytes.substr(0, 6)}).substr(0, 2);
}

bool is_binary(std::string_view bytes) {
  return bytes.starts_with("P5") || bytes.starts_with("P6");
}
bool is_text(std::string_view magic) { return magic == "P2" || magic == "P3"; }

/// From the three numbers that follow the magic number. Nothing if they make no sense.
std::optional<Header> header_from(std::string_view magic, std::span<const double> numbers) {
  const auto in_range = [](double n) { return n >= 1 && n <= std::numeric_limits<int>::max(); };
  if (numbers.size() < 3 || !std::all_of(numbers.begin(), numbers.begin() + 3, in_range))
    return std::nullopt;
  return Header{magic == "P3" || magic == "P6" ? 3 : 1, {numbers[0], numbers[1]}, numbers[2]};
}

/// Removes the header from the front of the bytes. One blank ends it; the next could be a sample.
std::optional<Header> take_header(std::string_view& bytes) {
  const std::string_view magic = bytes.substr(0, 2);
  bytes.remove_prefix(2);
  std::vector<double> numbers;
  while (numbers.size() < 3 && !bytes.empty()) {
    const std::string_view word = bytes.substr(0, bytes.find_first_of(" \t\r\n\v\f#"));
    bytes.remove_prefix(word.size());
    if (!word.empty()) numbers.push_back(parse_number(word).value_or(0));
    if (bytes.starts_with('#')) {
      take_until(bytes, "\r\n");
    } else if (!bytes.empty()) {
      bytes.remove_prefix(1);
    }
  }
  return header_from(magic, numbers);
}

/// Scales a sample to the range 0 to 255.
Pixel to_byte(double sample, double white) {
  return static_cast<Pixel>(std::min(std::max(0.0, std::round(sample / white * 255)), 255.0));
}

/// `byte_at(i)` gives sample i of the `samples` that the file holds, already scaled.
template <class ByteAt>
Image make_image(const Header& header, std::size_t samples, const ByteAt& byte_at) {
  check_image_size(header.size);
  const std::size_t pixels = static_cast<std::size_t>(header.size.x) * header.size.y;
  if (samples < pixels * header.channels) throw Error{"the image is cut short"};
  Image image{header.size.x, header.size.y, {}};
  image.pixels.resize(pixels);
  const std::size_t step = header.channels == 3 ? 1 : 0;  // one grey sample serves for all three
  for (std::size_t i = 0; i < pixels; ++i) {
    const std::size_t red = i * header.channels, green = red + step, blue = green + step;
    image.pixels[i] = 0xFF000000 | byte_at(red) << 16 | byte_at(green) << 8 | byte_at(blue);
  }
  return image;
}

Image decode_text_form(std::string_view text) {
  std::vector<double> numbers;
  for (Lines lines{text.substr(2)}; lines.next();) {
    const std::vector<double>& line = lines.numbers(0, 1);
    numbers.insert(numbers.end(), line.begin(), line.end());
  }
  const std::optional<Header> header = header_from(text.substr(0, 2), numbers);
  if (!header) throw Error{bad_header};
  return make_image(*header, numbers.size() - 3,
                    [&](std::size_t i) { return to_byte(numbers[3 + i], header->white); });
}

Image decode_binary_form(std::string_view bytes) {
  const std::optional<Header> header = take_header(bytes);
  if (!header || header->white > 0xFFFF) throw Error{bad_header};
  // Above 255, a sample takes two bytes, the high one first.
  const bool wide = header->white > 0xFF;
  std::vector<Pixel> scaled(wide ? 0x10000 : 0x100);
  for (int sample = 0; sample < std::ssize(scaled); ++sample)
    scaled[sample] = to_byte(sample, header->white);
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
  return make_image(*header, bytes.size() / (wide ? 2 : 1), [&](std::size_t i) {
    return scaled[wide ? byte(2 * i) << 8 | byte(2 * i + 1) : byte(i)];
  });
}

}  // namespace

bool is_netpbm(std::string_view bytes) { return is_binary(bytes) || is_text(magic_number(bytes)); }

glm::ivec2 netpbm_size(std::string_view bytes) {
  return take_header(bytes).value_or(Header{}).size;
}

Image decode_netpbm(std::string_view bytes) {
  return is_binary(bytes) ? decode_binary_form(bytes)
                          : decode_text_form(decode_text(std::string{bytes}));
}

}  // namespace scanlight
