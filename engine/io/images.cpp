#include <scanlight/error.hpp>
#include <scanlight/io.hpp>

#include "io/files.hpp"
#include "io/image_codecs.hpp"
#include "pipeline/pixel.hpp"

namespace scanlight {
namespace {

template <class Decode>
auto read_with(const std::filesystem::path& path, const Decode& decode) {
  try {
    return decode(read_file(path));
  } catch (const std::runtime_error& error) {
    throw Error{"can't read " + to_utf8(path) + ": " + error.what()};
  }
}

}  // namespace

Texture load_texture(const std::filesystem::path& path, Sampler sampler) {
  const Image image = read_with(path, decode_image);
  return {image.width, image.height, image.pixels, sampler};
}

Font load_font(const std::filesystem::path& path) {
  return read_with(path, [](std::string bytes) { return Font{std::move(bytes)}; });
}

Framebuffer load_image(const std::filesystem::path& path) {
  const Image image = read_with(path, decode_image);
  Framebuffer frame{image.width, image.height};
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    const auto [color, alpha] = plain::unpack(static_cast<int>(image.pixels[i]));
    frame.pixels()[i] = static_cast<Pixel>(plain::pack<float>({color * alpha, alpha}));
  }
  return frame;
}

void save_image(FrameView frame, const std::filesystem::path& path) {
  try {
    validate(frame);
    if (frame.width == 0 || frame.height == 0) throw Error{"the frame has no pixels"};
    const std::string extension = extension_of(path);
    if (!extension.empty() && extension != ".png" && extension != ".ppm")
      throw Error{"the name must end in .png or .ppm"};
    replace_file(path, extension == ".ppm" ? encode_ppm(frame) : encode_png(frame));
  } catch (const Error& error) {
    throw Error{"can't write " + to_utf8(path) + ": " + error.what()};
  }
}

void save_image(const Framebuffer& frame, const std::filesystem::path& path) {
  // A view can be written through, but this one is only read.
  save_image(FrameView{const_cast<Pixel*>(frame.pixels().data()), frame.width(), frame.height()},
             path);
}

}  // namespace scanlight
