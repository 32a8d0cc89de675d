#include <scanlight/overlay.hpp>
#include <scanlight/placed.hpp>
#include <scanlight/renderer.hpp>

namespace scanlight {
namespace {

/// The source's texels alone, laid over a whole quad. A source with a negative size is flipped, and
/// one that reaches outside the texture repeats the texels at its edge.
Texture texels_to_show(const Texture& texture, Rectangle source, glm::dvec2 pixels, bool upright) {
  const glm::dvec2 start{source.x, source.y}, size{source.width, source.height};
  const glm::dvec2 whole{texture.width(), texture.height()};
  // Where each pixel takes one texel, none from outside can get in, and nothing need be copied.
  if (upright &&
      (texture.sampler().filter == Filter::nearest || glm::abs(pixels) == glm::abs(size))) {
    return texture.with({Filter::nearest, Wrap::clamp, Wrap::clamp})
        .mapped(UvSet::first, {size / whole, start / whole});
  }
  const glm::dvec2 first = glm::clamp(glm::min(start, start + size), {0, 0}, whole - 1.0);
  const glm::dvec2 count = glm::clamp(glm::max(start, start + size), first + 1.0, whole) - first;
  const glm::ivec4 cell{first, count};
  return texture.cropped(cell.x, cell.y, cell.z, cell.w)
      .with({texture.sampler().filter, Wrap::clamp, Wrap::clamp})
      .mapped(UvSet::first, {size / count, (start - first) / count});
}

}  // namespace

void draw_sprite(Renderer& renderer, FrameView frame, const Texture& texture, Rectangle area,
                 const SpriteStyle& style) {
  static const Mesh square{
      {.positions = {{-0.5f, 0.5f, 0}, {-0.5f, -0.5f, 0}, {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}},
       .polygon_sizes = {4},
       .uvs = {{0, 0}, {0, 1}, {1, 1}, {1, 0}}}};
  validate(frame);
  if (!texture) return;
  const glm::vec2 size{area.width, area.height};
  const glm::vec2 middle = glm::vec2{area.x, area.y} + size / 2.0f;
  const Rectangle source =
      style.source.value_or(Rectangle{0, 0, texture.width(), texture.height()});
  const Material material{
      .diffuse = style.tint,
      .unlit = true,
      .two_sided = true,
      .opacity = glm::clamp(style.opacity, 0.0f, 1.0f),
      .alpha_mode = AlphaMode::blend,
      .diffuse_map = texels_to_show(texture, source, size, style.rotation_degrees == 0)};

  // Only the part of the frame that it can reach, however it is turned.
  const float reach = glm::length(size) / 2 + 1;
  const glm::vec2 frame_size{frame.width, frame.height};
  const glm::ivec2 first = glm::clamp(middle - reach, glm::vec2{0}, frame_size);
  const glm::ivec2 end = glm::clamp(middle + reach, glm::vec2{0}, frame_size);
  const FrameView part = subframe(frame, {first.x, first.y, end.x - first.x, end.y - first.y});
  const glm::vec2 place = middle - glm::vec2{first};

  Scene scene{
      .camera = screen_camera(part.width, part.height), .lights = {}, .draw_over_frame = true};
  scene.add(square, material,
            placed({place.x, -place.y, 0}, {size, 1}, style.rotation_degrees, {0, 0, 1}));
  renderer.render(scene, part);
}

}  // namespace scanlight
