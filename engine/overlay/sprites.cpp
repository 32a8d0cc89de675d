#include <scanlight/overlay.hpp>
#include <scanlight/placed.hpp>
#include <scanlight/renderer.hpp>

namespace scanlight {

void draw_sprite(Renderer& renderer, FrameView frame, const Texture& texture, Rectangle area,
                 const SpriteStyle& style) {
  static const Mesh square{
      {.positions = {{-0.5f, 0.5f, 0}, {-0.5f, -0.5f, 0}, {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}},
       .polygon_sizes = {4},
       .uvs = {{0, 0}, {0, 1}, {1, 1}, {1, 0}}}};
  if (!texture) return;
  const glm::vec2 size{area.width, area.height};
  const glm::vec2 middle = glm::vec2{area.x, area.y} + size / 2.0f;
  const glm::vec2 texels{texture.width(), texture.height()};
  const Rectangle source =
      style.source.value_or(Rectangle{0, 0, texture.width(), texture.height()});
  const Material material{
      .diffuse = style.tint,
      .unlit = true,
      .two_sided = true,
      .opacity = glm::clamp(style.opacity, 0.0f, 1.0f),
      .alpha_mode = AlphaMode::blend,
      .diffuse_map = texture.with({texture.sampler().filter, Wrap::clamp, Wrap::clamp}),
      .uv_transform = {glm::vec2{source.width, source.height} / texels,
                       glm::vec2{source.x, source.y} / texels}};

  Scene scene{
      .camera = screen_camera(frame.width, frame.height), .lights = {}, .draw_over_frame = true};
  scene.add(square, material,
            placed({middle.x, -middle.y, 0}, {size, 1}, style.rotation_degrees, {0, 0, 1}));
  renderer.render(scene, frame);
}

}  // namespace scanlight
