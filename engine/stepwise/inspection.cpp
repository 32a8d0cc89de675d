// False-colour views: notes one thing about each fragment as it is drawn, and shows that instead.

#include <algorithm>
#include <cmath>
#include <vector>

#include "stepwise/watcher.hpp"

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

  void fragment(const Triangle& triangle, const Fragment<float>& fragment,
                float /*old_depth*/) override {
    draw_ = triangle.source.draw;
    fragment_ = fragment;
    mip_level_.reset();
    if (inspect_ != Inspect::overdraw) return;
    std::optional<Color>& note = at(static_cast<int>(fragment.x), static_cast<int>(fragment.y));
    note = note.value_or(Color{-1}) + 1.0f;
  }

  void lighting_starts(glm::vec3 /*position*/, glm::vec3 normal, glm::vec3 /*to_eye*/) override {
    normal_ = normal;
  }

  void sampled(const Map& map, float /*u*/, float /*v*/, float mip_level,
               glm::vec4 /*value*/) override {
    if (&map == &draw_->maps.diffuse) mip_level_ = mip_level;
  }

  void shaded(const Triangle& triangle, int x, int y, const Rgba<float>& color) override {
    const Place<float> place = place_of(view_, *draw_, triangle.planes, fragment_);
    const Vec3<float> position =
        screen_to_view(view_, fragment_.x, fragment_.y, place.depth, place.w);
    const bool has_normal = draw_->paint == Paint::flat || draw_->paint == Paint::phong;
    if (inspect_ == Inspect::depth) {
      if (!draw_->on_top) at(x, y) = Color{-position.z};
    } else if (inspect_ == Inspect::mip_level) {
      at(x, y) = mip_level_ ? heat(*mip_level_) : Color{0.5f};
    } else if (inspect_ != Inspect::overdraw && !has_normal) {
      at(x, y) = to_glm(color.color);
    } else if (inspect_ == Inspect::normals) {
      at(x, y) = normal_ * 0.5f + 0.5f;
    } else if (inspect_ == Inspect::facing) {
      at(x, y) = Color{dot(splat<float>(normal_), direction_to_eye(view_, position))};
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
  std::optional<Color>& at(int x, int y) {
    return notes_[static_cast<std::size_t>(y) * view_.width + x];
  }

  const View& view_;
  Inspect inspect_;
  std::vector<std::optional<Color>> notes_;
  const Draw* draw_ = nullptr;
  Fragment<float> fragment_{};
  glm::vec3 normal_{0};
  std::optional<float> mip_level_;
};

}  // namespace

FrameStats render_inspection(const Scene& scene, Target target) {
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
  inspector.wants_every_vertex = true;
  view.probe = &inspector;
  const FrameStats stats =
      render_stepwise(shown, view, {0, 0, frame.width, frame.height}, target, &inspector);
  inspector.paint(frame);
  return stats;
}

SCANLIGHT_END_TARGET
