#include <algorithm>
#include <scanlight/error.hpp>
#include <scanlight/io.hpp>

#include "io/containment/contained.hpp"
#include "io/files/paths.hpp"
#include "io/files/write_file.hpp"
#include "support/premultiplied.hpp"

namespace scanlight {
namespace {

/// Returns `read()`, and puts the file's name in front of any error from it.
template <class Read>
auto naming_the_file(const std::filesystem::path& path, const Read& read) {
  try {
    return read();
  } catch (const std::runtime_error& error) {
    throw Error{"can't read " + to_utf8(path) + ": " + error.what()};
  }
}

Image read_image(const std::filesystem::path& path, const ImageOptions& options) {
  return naming_the_file(path, [&] {
    return ImageReader::read_one(options.try_in_child, {"", to_utf8(path), "", {}});
  });
}

}  // namespace

Texture load_texture(const std::filesystem::path& path, Sampler sampler,
                     const ImageOptions& options) {
  Image image = read_image(path, options);
  return {image.width, image.height, image.pixels, sampler};
}

Font load_font(const std::filesystem::path& path) {
  return naming_the_file(path, [&] { return Font{read_file(path)}; });
}

Framebuffer load_image(const std::filesystem::path& path, const ImageOptions& options) {
  Image image = read_image(path, options);
  Framebuffer frame{image.width, image.height};
  std::transform(image.pixels.begin(), image.pixels.end(), frame.pixels().begin(), premultiplied);
  return frame;
}

void save_image(FrameView frame, const std::filesystem::path& path) {
  try {
    validate(frame);
    if (frame.width == 0 || frame.height == 0) throw Error{"the frame has no pixels"};
    const std::string extension = extension_of(path);
    if (!extension.empty() && extension != ".png" && extension != ".ppm")
      throw Error{"the name must end in .png or .ppm"};
    write_file(path, extension == ".ppm" ? encode_ppm(frame) : encode_png(frame));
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
