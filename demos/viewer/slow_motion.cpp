#include "slow_motion.hpp"

#include <algorithm>
#include <iomanip>
#include <scanlight/scanlight.hpp>
#include <sstream>

namespace viewer {
namespace {

namespace sl = scanlight;
using sl::Key;

constexpr sl::Color edge_color{0.2f, 1, 1};
constexpr sl::Color span_color{1, 0.25f, 0.9f};

/// The triangle, its two active edges, and its span. `place` takes screen positions to the frame's.
template <class Place>
void draw_marks(sl::FrameView frame, const sl::SpanStory& span, const Place& place) {
  sl::MeshData lines{.primitive = sl::Primitive::lines};
  const auto add = [&](glm::vec2 from, glm::vec2 to, sl::Color color, float height) {
    for (const glm::vec2 end : {from, to}) {
      lines.positions.emplace_back(place(end) * glm::vec2{1, -1}, height);
      lines.colors.emplace_back(color, 1);
    }
  };
  for (int i = 0; i < 3; ++i) add(span.screen[i], span.screen[(i + 1) % 3], sl::Color{0.75f}, 0);
  for (const sl::Crossing& edge : span.crossings) add(edge.from, edge.to, edge_color, 1);
  const std::array<glm::vec2, 4> box{{{span.left, span.y},
                                      {span.right, span.y},
                                      {span.right, span.y + 1},
                                      {span.left, span.y + 1}}};
  for (int i = 0; i < 4; ++i) add(box[i], box[(i + 1) % 4], span_color, 2);

  sl::Scene scene{.camera = sl::screen_camera(frame.width, frame.height), .draw_over_frame = true};
  scene.add(sl::Mesh{lines, {.per_frame = true}}, {.diffuse = sl::Color{1}});
  sl::Renderer{{.threads = 1}}.render(scene, frame);
}

std::string describe(const sl::ReplayedSpan& drawn) {
  std::ostringstream text;
  const sl::SpanStory& span = drawn.span;
  text << std::fixed << std::setprecision(2) << "object " << span.object << ", polygon "
       << span.polygon << ", scanline " << span.y << '\n';
  for (int i = 0; i < 2 && !span.is_line; ++i) {
    const sl::Crossing& edge = span.crossings[i];
    text << (i == 0 ? "left" : "right") << " edge (" << edge.from.x << ", " << edge.from.y
         << ") to (" << edge.to.x << ", " << edge.to.y << ") is at x = " << edge.x << '\n';
  }
  text << "span " << span.left << " to " << span.right - 1 << ": " << drawn.pixels_won << " of "
       << span.right - span.left << " pixels pass the depth test\n";
  const auto range = [&](const char* name, const std::optional<glm::vec3>& first,
                         const std::optional<glm::vec3>& last) {
    if (first && last)
      text << name << " (" << first->x << ", " << first->y << ", " << first->z << ") to ("
           << last->x << ", " << last->y << ", " << last->z << ")\n";
  };
  range("colour", drawn.first.color, drawn.last.color);
  range("normal", drawn.first.normal, drawn.last.normal);
  text << std::defaultfloat << std::setprecision(5) << "depth " << drawn.first.depth << " to "
       << drawn.last.depth;
  return text.str();
}

}  // namespace

void SlowMotion::update(const sl::Window& window) {
  if (window.pressed(Key::space)) playing_ = !playing_;
  if (window.pressed(Key::enter)) replay_.rewind();
  if (window.pressed(Key::up)) spans_per_second_ = std::min(spans_per_second_ * 4, 1e7f);
  if (window.pressed(Key::down)) spans_per_second_ = std::max(spans_per_second_ / 4, 1.0f);
  if (window.pressed(Key::right) || window.pressed(Key::tab)) {
    playing_ = false;
    window.pressed(Key::tab) ? replay_.finish_triangle() : replay_.draw_span();
  }
  for (spans_due_ += playing_ ? spans_per_second_ * window.frame_seconds() : 0; spans_due_ >= 1;
       --spans_due_)
    playing_ = replay_.draw_span();
}

void SlowMotion::draw_magnifier(sl::FrameView frame, const sl::SpanStory& span) const {
  constexpr glm::ivec2 cells{31, 17};
  const int zoom = std::max(frame.height / 56, 4);
  const sl::FrameView lens = sl::subframe(
      frame, {frame.width - cells.x * zoom - 1, 0, cells.x * zoom + 1, cells.y * zoom + 1});
  const glm::ivec2 corner =
      glm::ivec2{std::min((span.left + span.right) / 2, span.left + cells.x / 2 - 2), span.y} -
      cells / 2;
  const sl::Framebuffer& picture = replay_.picture();
  sl::fill_rectangle(lens, {0, 0, lens.width, lens.height}, sl::Color{0.3f});
  for (int i = 0; i < cells.x * cells.y; ++i) {
    const glm::ivec2 cell{i % cells.x, i / cells.x};
    const glm::ivec2 pixel = corner + cell;
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= picture.width() || pixel.y >= picture.height())
      continue;
    const sl::FrameView square =
        sl::subframe(lens, {cell.x * zoom + 1, cell.y * zoom + 1, zoom - 1, zoom - 1});
    for (int y = 0; y < square.height; ++y)
      std::fill_n(square.row(y), square.width, picture.pixel(pixel.x, pixel.y));
    sl::fill_rectangle(square, {zoom / 2 - 1, zoom / 2 - 1, 1, 1}, sl::Color{1},
                       0.7f);  // its centre
  }
  if (lens.width > 0)
    draw_marks(lens, span, [&](glm::vec2 point) {
      return (point - glm::vec2{corner}) * static_cast<float>(zoom) + 0.5f;
    });
}

void SlowMotion::draw(sl::FrameView frame, Hud& hud, const std::string& key_to_leave) const {
  const sl::Framebuffer& picture = replay_.picture();
  for (int y = 0; y < std::min(frame.height, picture.height()); ++y) {
    std::copy_n(&picture.pixels()[static_cast<std::size_t>(y) * picture.width()],
                std::min(frame.width, picture.width()), frame.row(y));
  }
  if (const std::optional<sl::ReplayedSpan> drawn = replay_.current();
      drawn && replay_.spans_drawn() < replay_.span_count()) {
    draw_marks(frame, drawn->span, [](glm::vec2 point) { return point; });
    draw_magnifier(sl::subframe(frame, {0, hud.top(), frame.width, frame.height}), drawn->span);
    hud.note(describe(*drawn));
  }
  hud.status("Span " + std::to_string(replay_.spans_drawn()) + " of " +
             std::to_string(replay_.span_count()) +
             "   Space: pause   Right: one scanline   Tab: one triangle   Up, Down: speed   Enter: "
             "rewind   " +
             key_to_leave + ": leave");
}

}  // namespace viewer
