#include <algorithm>
#include <glm/glm.hpp>
#include <scanlight/error.hpp>
#include <scanlight/frame.hpp>
#include <string>
#include <vector>

#include "prepared/prepared_texture.hpp"
#include "support/validation.hpp"

namespace scanlight {

Texture::Texture(int width, int height, std::span<const Pixel> texels, Sampler sampler)
    : sampler_{sampler} {
  require_size("the texture", width, height, 1);
  if (texels.size() != static_cast<std::size_t>(width) * height) {
    throw Error{"the texture has " + std::to_string(texels.size()) +
                " texels; it needs width * height, " + std::to_string(width * height)};
  }
  prepared_ = std::make_shared<const PreparedTexture>(width, height, texels);
}

Texture::Texture(FrameView frame, Sampler sampler) : sampler_{sampler} {
  validate(frame);
  if (frame.width == 0 || frame.height == 0) return;
  std::vector<Pixel> texels;
  texels.reserve(static_cast<std::size_t>(frame.width) * frame.height);
  for (int y = 0; y < frame.height; ++y)
    texels.insert(texels.end(), frame.row(y), frame.row(y) + frame.width);
  if (std::any_of(texels.begin(), texels.end(), [](Pixel texel) { return texel >> 24 != 255; }))
    std::transform(texels.begin(), texels.end(), texels.begin(), with_straight_alpha);
  prepared_ = std::make_shared<const PreparedTexture>(frame.width, frame.height, texels,
                                                      uses_mipmaps(sampler.filter));
}

Texture make_texture(int width, int height, const std::function<glm::vec4(glm::vec2)>& color_at,
                     Sampler sampler) {
  require_size("the texture", width, height, 1);
  std::vector<Pixel> texels(static_cast<std::size_t>(width) * height);
  for (int i = 0; i < width * height; ++i) {
    const glm::vec4 color =
        color_at((glm::vec2{i % width, i / width} + 0.5f) / glm::vec2{width, height});
    texels[i] = to_pixel(color, color.a);
  }
  return {width, height, texels, sampler};
}

Texture Texture::with(Sampler sampler) const {
  Texture result = *this;
  result.sampler_ = sampler;
  return result;
}

Texture Texture::mapped(UvSet set, const UvTransform& transform) const {
  Texture result = *this;
  result.uv_set_ = set;
  result.uv_transform_ = transform;
  return result;
}

Texture Texture::cropped(int x, int y, int width, int height) const {
  require_range("the cell's x", x, 0, this->width() - 1);
  require_range("the cell's y", y, 0, this->height() - 1);
  require_range("the cell's width", width, 1, this->width() - x);
  require_range("the cell's height", height, 1, this->height() - y);
  Texture result = *this;
  if (width < this->width() || height < this->height())
    result.prepared_ = prepared_->cropped(x, y, width, height);
  return result;
}

int Texture::width() const { return prepared_ ? prepared_->image.width : 0; }
int Texture::height() const { return prepared_ ? prepared_->image.height : 0; }

Pixel Texture::texel(int x, int y) const {
  require_range("the texel's x", x, 0, width() - 1);
  require_range("the texel's y", y, 0, height() - 1);
  return prepared_->image.level(0).row(y)[x];
}

}  // namespace scanlight
