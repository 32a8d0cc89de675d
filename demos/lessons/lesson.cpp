#include "lesson.hpp"

#include <algorithm>
#include <iostream>
#include <scanlight/io.hpp>
#include <scanlight/window.hpp>
#include <tuple>

namespace lesson {
namespace {

constexpr int picture_size = 300;

/// The pictures are squares, in as many rows as makes them largest, in the middle of the frame.
sl::Rectangle area_of(int index, int count, glm::ivec2 frame_size) {
  int side = 1, columns = count;
  for (int tried = count; tried >= 1; --tried) {
    const int fits = std::min(frame_size.x / tried, frame_size.y / ((count + tried - 1) / tried));
    if (fits > side) std::tie(side, columns) = std::pair{fits, tried};
  }
  const glm::ivec2 grid{columns, (count + columns - 1) / columns};
  const glm::ivec2 corner =
      (frame_size - grid * side) / 2 + glm::ivec2{index % columns, index / columns} * side;
  return {corner.x, corner.y, side, side};
}

/// A magnified picture is about its pixels, so it keeps their number at any size.
glm::ivec2 resolution_of(const Picture& picture, sl::Rectangle area) {
  return glm::ivec2{picture.magnification > 1 ? picture_size / picture.magnification : area.width};
}

void draw(const std::vector<Picture>& pictures, sl::Renderer& renderer, sl::FrameView frame) {
  for (int y = 0; y < frame.height; ++y) std::fill_n(frame.row(y), frame.width, 0xFF101116);
  const int count = static_cast<int>(pictures.size());
  for (int i = 0; i < count; ++i) {
    const sl::Rectangle area = area_of(i, count, {frame.width, frame.height});
    const sl::FrameView part = sl::subframe(frame, area);
    if (pictures[i].magnification > 1) {
      const glm::ivec2 size = resolution_of(pictures[i], area);
      sl::Framebuffer image{size.x, size.y};
      renderer.render(pictures[i].scene, image);
      sl::copy_scaled(image, part);
    } else {
      renderer.render(pictures[i].scene, part);
    }
    const int unit = std::max(area.width / 250, 1);
    sl::fill_rectangle(part, {0, 0, area.width, 22 * unit}, sl::Color{0}, 0.7f);
    sl::fill_rectangle(part, {0, 0, 1, area.height}, sl::Color{0});
    sl::draw_text(part, glm::ivec2{8, 5} * unit, pictures[i].caption, {.height = 12 * unit});
  }
}

void explain(const std::vector<Picture>& pictures, glm::ivec2 frame_size, glm::ivec2 pointer) {
  const int count = static_cast<int>(pictures.size());
  for (int i = 0; i < count; ++i) {
    const sl::Rectangle area = area_of(i, count, frame_size);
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
  float dragged = 0;  // since the button went down
  window.run([&] {
    window.rest();
    if (window.pressed(sl::Key::escape) && !sl::in_browser) window.close();
    const glm::vec2 drag = window.mouse_drag(sl::MouseButton::left) / window.pixel_density();
    dragged = (window.pressed(sl::MouseButton::left) ? 0 : dragged) + glm::length(drag);
    if (window.released(sl::MouseButton::left) && dragged < 3)
      explain(pictures, window.size(), window.mouse_position());
    if (drag == glm::vec2{0} && !window.needs_redraw()) return;
    for (Picture& picture : pictures) sl::orbit(picture.scene.camera, -drag.x / 2, drag.y / 2);
    draw(pictures, renderer, window.frame());
  });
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
    sl::save_image(image, reinterpret_cast<const char8_t*>(argv[1]));  // UTF-8, on Windows too
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

}  // namespace lesson
