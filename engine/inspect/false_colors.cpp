// False-colour views: notes one thing about each fragment as it is drawn, and shows that instead.

#include <algorithm>
#include <cmath>
#include <vector>

#include "inspect/watchers.hpp"

SCANLIGHT_BEGIN_TARGET
namespace {

/// Blue at 0, then green, yellow, orange, red and white.
Color heat(float level) {
  const std::array<Color, 6> colors{{{0.1f, 0.2f, 0.8f},
                                     {0.1f, 0.7f, 0.25f},
                                     {0.95f, 0.9f, 0.15f},
                                     {1, 0.55f, 0.1f},
                                     {0.9f, 0.1f, 0.1f},
                                     {1, 1, 1}}};
  const float place = clamp(level, 0.0f, 5.0f);
  const auto lower = std::min(static_cast<std::size_t>(place), colors.size() - 2);
  return glm::mix(colors[lower], colors[lower + 1], place - static_cast<float>(lower));
}

class Inspector final : public Watcher {
 public:
  Inspector(const View& view, Inspect inspect)
      : view_{view},
        inspect_{inspect},
        notes_(static_cast<std::size_t>(view.width) * view.height) {}

  void fragment(const Triangle& triangle, const Fragment<float>& fragment, float /*old_depth*/,
                const Drawn& drawn) override {
    const Draw& draw = *triangle.source.draw;
    std::optional<Color>& note = at(static_cast<int>(fragment.x), static_cast<int>(fragment.y));
    if (inspect_ == Inspect::overdraw) {
      note = note.value_or(Color{-1}) + 1.0f;
    } else if (drawn.was_shaded() && !(inspect_ == Inspect::depth && draw.on_top)) {
      note = note_of(triangle, place_of(view_, draw, triangle.planes, fragment))
                 .value_or(to_glm(drawn.color.color));
    }
  }

  void paint(FrameView frame) {
    float nearest = std::numeric_limits<float>::max(), farthest = -nearest;
    for (const std::optional<Color>& note : notes_) {
      if (!note) continue;
      nearest = min(note->x, nearest);
      farthest = max(note->x, farthest);
    }
    for (int y = 0; y < frame.height; ++y) {
      for (int x = 0; x < frame.width; ++x) {
        const std::optional<Color>& note = at(x, y);
        if (!note) continue;
        Color color = inspect_ == Inspect::overdraw ? heat(note->x) : *note;
        if (inspect_ == Inspect::depth)
          color = Color{1 - 0.85f * (note->x - nearest) / max(farthest - nearest, 1e-30f)};
        frame.row(y)[x] = to_pixel(color);
      }
    }
  }

 private:
  /// Nothing for a view of normals, if the fragment has none.
  [[nodiscard]] std::optional<Color> note_of(const Triangle& triangle,
                                             const Place<float>& place) const {
    const Draw& draw = *triangle.source.draw;
    const Vec3<float> position = position_of(view_, place);
    if (inspect_ == Inspect::depth) return Color{-position.z};
    if (inspect_ == Inspect::mip_level) {
      if (!draw.mapped.has(Map::diffuse)) return Color{0.5f};
      return heat(describe_texels(view_, triangle, place, {Map::diffuse}).front().mip_level);
    }

    Vec3<float> normal{};
    if (draw.shading == Mode::flat) {
      normal = normal_to_view<float>(draw, triangle.source.polygon(), triangle.side);
    } else if (draw.shading == Mode::phong) {
      Surface<float> room{};
      const Surface<float>& surface =
          surface_at(view_, draw, triangle.material, triangle.planes, place, room);
      normal = phong_normal(draw, surface, triangle.planes, place);
    } else {
      return std::nullopt;
    }
    if (inspect_ == Inspect::normals) return to_glm(normal) * 0.5f + 0.5f;
    return Color{dot(normal, direction_to_eye(view_, position))};
  }

  std::optional<Color>& at(int x, int y) {
    return notes_[static_cast<std::size_t>(y) * view_.width + x];
  }

  const View& view_;
  Inspect inspect_;
  std::vector<std::optional<Color>> notes_;
};

}  // namespace

FrameStats render_false_colors(const Scene& scene, Target target) {
  const FrameView frame = target.colors;
  // Gouraud shading has no normal at a pixel, so those objects show the one that Phong's would
  // have.
  Scene shown = scene;
  shown.supersampling = 1;
  for (Object& object : shown.objects) {
    if (object.shading.value_or(scene.shading) == Shading::gouraud) object.shading = Shading::phong;
    object.material.unlit = false;
  }
  View view;
  view.set(shown, frame.width, frame.height);
  Inspector inspector{view, scene.classroom.inspect};
  const FrameStats stats = render_stepwise(shown, view, {shown, view},
                                           {0, 0, frame.width, frame.height}, target, &inspector);
  inspector.paint(frame);
  return stats;
}

SCANLIGHT_END_TARGET
