#include <scanlight/picking.hpp>

#include "inspect/watchers.hpp"
#include "pipeline/span.hpp"

namespace scanlight {

using namespace SCANLIGHT_TARGET;

namespace {

class Picker final : public Watcher {
 public:
  Picker(const Scene& scene, const View& view, glm::ivec2 pixel)
      : scene_{scene}, view_{view}, pixel_{pixel} {}

  std::optional<Hit> hit;

  void list_wanted(const Draw& draw, std::vector<SourceTriangle>& list) override {
    list_triangles_near(view_, draw, pixel_, list);
  }

  void fragment(const Triangle& triangle, const Fragment<float>& fragment, float /*old_depth*/,
                const Drawn& drawn) override {
    const Draw& draw = *triangle.source.draw;
    if (!drawn.was_shaded() || drawn.color.alpha == 0) return;
    if (hit && !draw.on_top && fragment.depth < nearest_) return;
    nearest_ = fragment.depth;
    const float distance =
        view_.distance_at(place_of(view_, draw, triangle.planes, fragment).depth);
    const SpanStory span = describe_span(scene_, triangle, pixel_.y);
    hit = {span.object, span.polygon, span.triangle,
           screen_to_world(scene_.camera, {view_.width, view_.height}, glm::vec2{pixel_} + 0.5f,
                           distance),
           distance};
  }

 private:
  const Scene& scene_;
  const View& view_;
  glm::ivec2 pixel_;
  float nearest_ = no_depth;
};

}  // namespace

std::optional<Hit> pick(const Scene& scene, glm::ivec2 frame_size, glm::ivec2 pixel) {
  if (pixel.x < 0 || pixel.y < 0 || pixel.x >= frame_size.x || pixel.y >= frame_size.y)
    return std::nullopt;
  View view;
  view.set(scene, frame_size.x, frame_size.y);
  view.supersampling = 1;
  view.set_camera(scene.camera, frame_size);
  Picker picker{scene, view, pixel};
  Pixel color = 0;
  render_stepwise(scene, view, {scene, view}, {pixel.x, pixel.y, 1, 1}, {{&color, 1, 1}}, &picker);
  return picker.hit;
}

}  // namespace scanlight
