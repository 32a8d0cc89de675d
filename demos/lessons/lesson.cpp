#include "lesson.hpp"

#include <iostream>
#include <scanlight/io.hpp>
#include <scanlight/window.hpp>

namespace lesson {
namespace {

constexpr int picture_size = 300;

sl::Rectangle area_of(std::size_t index, std::size_t count, sl::FrameView frame) {
  const int width = frame.width / static_cast<int>(count);
  return {static_cast<int>(index) * width, 0, width, frame.height};
}

glm::ivec2 resolution_of(const Picture& picture, sl::Rectangle area) {
  return glm::max(glm::ivec2{area.width, area.height} / picture.magnification, 1);
}

void draw(const std::vector<Picture>& pictures, sl::Renderer& renderer, sl::FrameView frame) {
  sl::fill_rectangle(frame, {frame.width - 4, 0, 4, frame.height},
                     sl::Color{0});  // what dividing leaves over
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const sl::Rectangle area = area_of(i, pictures.size(), frame);
    const glm::ivec2 size = resolution_of(pictures[i], area);
    sl::Framebuffer image{size.x, size.y};
    renderer.render(pictures[i].scene, image);
    const sl::FrameView part = sl::subframe(frame, area);
    sl::copy_scaled(image, part);
    sl::fill_rectangle(part, {0, 0, area.width, 22}, sl::Color{0}, 0.7f);
    sl::fill_rectangle(part, {0, 0, 1, area.height}, sl::Color{0});
    sl::draw_text(part, {8, 5}, pictures[i].caption);
  }
}

void explain(const std::vector<Picture>& pictures, sl::FrameView frame, glm::ivec2 pointer) {
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const sl::Rectangle area = area_of(i, pictures.size(), frame);
    const glm::ivec2 inside = pointer - glm::ivec2{area.x, area.y};
    if (inside.x < 0 || inside.y < 0 || inside.x >= area.width || inside.y >= area.height) continue;
    const glm::ivec2 size = resolution_of(pictures[i], area);
    std::cout << sl::to_text(sl::explain_pixel(pictures[i].scene, size,
                                               inside * size / glm::ivec2{area.width, area.height}))
              << '\n'
              << std::flush;
  }
}

void show(std::vector<Picture> pictures, sl::Renderer& renderer) {
  sl::Window window{{.title = "Scanlight lesson: drag to turn, click to explain",
                     .width = picture_size * static_cast<int>(pictures.size()),
                     .height = picture_size}};
  bool dragged = false;
  while (window.wait() && !window.pressed(sl::Key::escape)) {
    const glm::vec2 drag = window.mouse_drag(sl::MouseButton::left);
    dragged = (dragged && !window.pressed(sl::MouseButton::left)) || drag != glm::vec2{0};
    if (window.released(sl::MouseButton::left) && !dragged)
      explain(pictures, window.frame(), window.mouse_position());
    if (drag == glm::vec2{0} && !window.needs_redraw()) continue;
    for (Picture& picture : pictures) sl::orbit(picture.scene.camera, -drag.x / 2, drag.y / 2);
    draw(pictures, renderer, window.frame());
    window.present();
  }
}

}  // namespace

int run(int argc, char** argv, const std::function<std::vector<Picture>()>& make_pictures) {
  if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
    std::cerr << "Usage: " << argv[0] << " [FILE.png]\n";
    return 2;
  }
  try {
    const std::vector<Picture> pictures = make_pictures();
    sl::Renderer renderer;
    if (argc < 2) {
      show(pictures, renderer);
      return 0;
    }
    sl::Framebuffer image{picture_size * static_cast<int>(pictures.size()), picture_size};
    draw(pictures, renderer, image);
    sl::save_image(image, argv[1]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

}  // namespace lesson
