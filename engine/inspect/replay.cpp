#include <algorithm>
#include <scanlight/replay.hpp>
#include <vector>

#include "effects/blending.hpp"
#include "effects/sky.hpp"
#include "inspect/shadowed_view.hpp"
#include "inspect/watchers.hpp"

namespace scanlight {

using namespace SCANLIGHT_TARGET;

/// Notes each triangle, each of its spans, and each pixel that they change.
struct Replay::Recording final : Watcher {
  struct RecordedSpan {
    std::size_t triangle;
    std::size_t first_write;
    int y, left, right;
  };
  struct Write {
    int x;
    Pixel color;
  };

  static Scene for_replay(Scene scene) {
    scene.supersampling = 1;
    scene.draw_over_frame = false;
    return scene;
  }

  Recording(const Scene& original, glm::ivec2 size)
      : scene{for_replay(original)},
        view{scene, size, CpuTarget::best},
        picture{size.x, size.y},
        finished{picture} {
    clear();
    render_stepwise(scene, view, draws, {0, 0, size.x, size.y}, {finished}, this);
    clear();
  }

  void clear() {
    for (int i = 0; i < std::ssize(picture.pixels()); ++i) {
      picture.pixels()[i] = static_cast<Pixel>(
          background_pixel(view, to_float(i % picture.width()), to_float(i / picture.width())));
    }
    drawn = 0;
  }

  void span(const Triangle& triangle, int y, Span<int> span) override {
    const bool continues = !spans.empty() && spans.back().y < y &&
                           triangles.back().source.identity == triangle.source.identity &&
                           triangles.back().corners[1].x == triangle.corners[1].x &&
                           triangles.back().corners[1].y == triangle.corners[1].y;
    if (!continues) triangles.push_back(triangle);
    spans.push_back({triangles.size() - 1, writes.size(), y, span.left, span.right});
  }

  void fragment(const Triangle& triangle, const Fragment<float>& fragment, float /*old_depth*/,
                const Drawn& result) override {
    if (!result.was_shaded()) return;
    const auto x = static_cast<int>(fragment.x);
    Pixel& pixel = static_cast<FrameView>(picture).row(static_cast<int>(fragment.y))[x];
    int bytes = opaque_pixel(view, result.color.color);
    if (triangle.source.draw->pass == Pass::depth_only)
      bytes = background_pixel(view, fragment.x, fragment.y);
    if (result.outcome == Outcome::blended)
      bytes = write_pixel(view, over(result.color, read_pixel(view, static_cast<int>(pixel))));
    pixel = static_cast<Pixel>(bytes);
    writes.push_back({x, pixel});
  }

  [[nodiscard]] std::span<const Write> writes_of(std::size_t span) const {
    return {
        writes.data() + spans[span].first_write,
        writes.data() + (span + 1 < spans.size() ? spans[span + 1].first_write : writes.size())};
  }

  Scene scene;
  ShadowedView view;
  SceneDraws draws{scene, view};
  Framebuffer picture, finished;
  std::vector<Triangle> triangles;
  std::vector<RecordedSpan> spans;
  std::vector<Write> writes;
  std::size_t drawn = 0;
};

Replay::Replay(const Scene& scene, glm::ivec2 frame_size)
    : recording_{std::make_unique<Recording>(scene, frame_size)} {}
Replay::Replay(Replay&&) noexcept = default;
Replay& Replay::operator=(Replay&&) noexcept = default;
Replay::~Replay() = default;

bool Replay::draw_span() {
  Recording& recording = *recording_;
  if (recording.drawn == recording.spans.size()) return false;
  Pixel* row = static_cast<FrameView>(recording.picture).row(recording.spans[recording.drawn].y);
  for (const Recording::Write& write : recording.writes_of(recording.drawn++))
    row[write.x] = write.color;
  if (recording.drawn == recording.spans.size())
    recording.picture = recording.finished;  // with its layers in order
  return true;
}

bool Replay::finish_triangle() {
  if (!draw_span()) return false;
  const Recording& recording = *recording_;
  while (recording.drawn < span_count() &&
         recording.spans[recording.drawn].triangle == recording.spans[recording.drawn - 1].triangle)
    draw_span();
  return true;
}

std::optional<ReplayedSpan> Replay::current() const {
  const Recording& recording = *recording_;
  if (recording.drawn == 0) return std::nullopt;
  const Recording::RecordedSpan& span = recording.spans[recording.drawn - 1];
  const Triangle& triangle = recording.triangles[span.triangle];
  return ReplayedSpan{describe_span(recording.scene, triangle, span.y),
                      describe_values(recording.view, triangle, span.left, span.y),
                      describe_values(recording.view, triangle, span.right - 1, span.y),
                      static_cast<int>(recording.writes_of(recording.drawn - 1).size())};
}

void Replay::rewind() { recording_->clear(); }
const Framebuffer& Replay::picture() const { return recording_->picture; }
std::size_t Replay::spans_drawn() const { return recording_->drawn; }
std::size_t Replay::span_count() const { return recording_->spans.size(); }

}  // namespace scanlight
