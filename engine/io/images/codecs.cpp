// The implementations of stb_image and stb_image_write, private to this file so that they can't
// clash with a game's own copy.

#include "io/images/codecs.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <scanlight/error.hpp>
#include <span>

#include "io/images/netpbm.hpp"

namespace {

/// libdeflate is about ten times as fast as stb's own compressor, and its files are smaller.
unsigned char* compress(const unsigned char* data, int size, int* compressed_size,
                        int /*quality*/) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor{
      libdeflate_alloc_compressor(1), libdeflate_free_compressor};
  if (!compressor) return nullptr;
  const std::size_t bound = libdeflate_zlib_compress_bound(compressor.get(), size);
  auto* out = static_cast<unsigned char*>(std::malloc(bound));
  if (out != nullptr)
    *compressed_size =
        static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, size, out, bound));
  return out;
}

}  // namespace

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_HDR
#define STBI_NO_PIC
#define STBI_NO_PNM
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS compress
#define STBIW_CRC32(data, size) libdeflate_crc32(0, data, size)
#include <stb_image.h>
#include <stb_image_write.h>

namespace scanlight {
namespace {

/// Red, green, blue and, with four channels, straight alpha.
std::string to_bytes(FrameView frame, int channels, std::string bytes = {}) {
  std::size_t next = bytes.size();
  bytes.resize(next + static_cast<std::size_t>(frame.width) * frame.height * channels);
  for (int y = 0; y < frame.height; ++y) {
    for (Pixel pixel : std::span{frame.row(y), frame.row(y) + frame.width}) {
      if (channels == 4 && pixel >> 24 != 255) pixel = with_straight_alpha(pixel);
      char* out = &bytes[next];
      for (int i = 0; i < 3; ++i) out[i] = static_cast<char>(pixel >> (16 - 8 * i));
      if (channels == 4) out[3] = static_cast<char>(pixel >> 24);
      next += channels;
    }
  }
  return bytes;
}

/// Hands stb the bytes, and notices if it asks for more than there are. stb itself fills a BMP,
/// TGA, GIF or PSD that is cut short with black, and says nothing.
struct Reader {
  std::string_view rest;
  bool ran_out = false;
  const char* read_ahead = nullptr;  // stb's own buffer, which it fills first

  static int read(void* self, char* to, int size) {
    Reader& reader = *static_cast<Reader*>(self);
    const std::size_t count = reader.rest.copy(to, size);
    reader.rest.remove_prefix(count);
    if (reader.read_ahead == nullptr) reader.read_ahead = to;
    const std::size_t needed = to == reader.read_ahead ? 1 : size;
    if (count < needed) reader.ran_out = true;
    return static_cast<int>(count);
  }
  static void skip(void* self, int size) {
    std::string_view& rest = static_cast<Reader*>(self)->rest;
    rest.remove_prefix(std::min<std::size_t>(size, rest.size()));
  }
  static int is_at_end(void* self) { return static_cast<Reader*>(self)->rest.empty() ? 1 : 0; }

  static constexpr stbi_io_callbacks callbacks{read, skip, is_at_end};
};

}  // namespace

void Pixels::resize(std::size_t size) {
  if (size == size_) return;
  *this = {static_cast<Pixel*>(std::calloc(size, sizeof(Pixel))), size};
  if (data_ == nullptr && size > 0) throw std::bad_alloc{};
}

void check_image_size(glm::ivec2 size) {
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > max_image_size) {
    throw Error{"it is " + std::to_string(size.x) + " by " + std::to_string(size.y) +
                " pixels; each side must be from 1 to " + std::to_string(max_image_size)};
  }
}

glm::ivec2 claimed_size(std::string_view bytes) {
  if (is_netpbm(bytes)) return netpbm_size(bytes);
  glm::ivec2 size{0};
  const int known = stbi_info_from_memory(
      reinterpret_cast<const stbi_uc*>(bytes.data()),
      static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX)), &size.x, &size.y, nullptr);
  // A BMP's height is negative if its rows run downwards.
  return known != 0 ? glm::ivec2{std::max(size.x, 0), std::abs(std::max(size.y, -INT_MAX))}
                    : glm::ivec2{0};
}

Image decode_image(std::string_view bytes) {
  if (is_netpbm(bytes)) return decode_netpbm(bytes);

  const glm::ivec2 size = claimed_size(bytes);
  if (size == glm::ivec2{0}) throw Error{"it is not a PNG, JPEG, TGA, BMP, GIF, PSD or PPM image"};
  check_image_size(size);
  Image image{size.x, size.y, {}};
  Reader reader{bytes};
  errno = 0;
  std::unique_ptr<stbi_uc, void (*)(void*)> rgba{
      stbi_load_from_callbacks(&Reader::callbacks, &reader, &image.width, &image.height, nullptr,
                               4),
      stbi_image_free};
  // stb does not always say when it was malloc that failed.
  if (!rgba && errno == ENOMEM) throw std::bad_alloc{};
  // stb checks a PNG itself, and one that lacks only its last checksum is whole.
  if (reader.ran_out && !bytes.starts_with("\x89PNG")) throw Error{"the image is cut short"};
  if (!rgba)
    throw Error{std::string{"the image is damaged or cut short ("} + stbi_failure_reason() + ")"};

  const stbi_uc* in = rgba.get();
  image.pixels = {reinterpret_cast<Pixel*>(rgba.release()),
                  static_cast<std::size_t>(image.width) * image.height};
  for (Pixel& pixel : image.pixels) {
    pixel = Pixel{in[3]} << 24 | Pixel{in[0]} << 16 | Pixel{in[1]} << 8 | in[2];
    in += 4;
  }
  return image;
}

std::string encode_png(FrameView frame) {
  // Trying every filter on every row takes longer than the rest together. "Up" suits renderings.
  static const int filter = stbi_write_force_png_filter = 2;
  static_cast<void>(filter);

  Pixel common_bits = ~Pixel{0};
  for (int y = 0; y < frame.height; ++y) {
    for (int x = 0; x < frame.width; ++x) common_bits &= frame.pixel(x, y);
  }
  const int channels = common_bits >> 24 == 255 ? 3 : 4;

  int size = 0;
  const std::string bytes = to_bytes(frame, channels);
  const std::unique_ptr<unsigned char, void (*)(void*)> png{
      stbi_write_png_to_mem(reinterpret_cast<const unsigned char*>(bytes.data()), 0, frame.width,
                            frame.height, channels, &size),
      std::free};
  if (!png) throw std::bad_alloc{};
  return {png.get(), png.get() + size};
}

std::string encode_ppm(FrameView frame) {
  return to_bytes(
      frame, 3,
      "P6\n" + std::to_string(frame.width) + ' ' + std::to_string(frame.height) + "\n255\n");
}

}  // namespace scanlight
