#include <scanlight/picking.hpp>

#include "pipeline/screen_box.hpp"
#include "stepwise/watcher.hpp"

namespace scanlight {

using namespace SCANLIGHT_TARGET;

namespace {

class Picker final : public Watcher {
 public:
  Picker(const Scene& scene, const View& view, glm::ivec2 pixel)
      : scene_{scene}, view_{view}, pixel_{pixel} {}

  std::optional<Hit> hit;

  bool wants_cluster(const Draw& draw, int cluster) override {
    const Entry entry{draw.shape->cluster_bounds, draw.mesh->all_clusters(), cluster};
    const ScreenBox<float> box = screen_box(view_, draw, fetch3<float>(entry, Attribute::x),
                                            fetch3<float>(entry, Attribute::half_x));
    return box.in_view && box.left <= pixel_.x && pixel_.x < box.right && box.top <= pixel_.y &&
           pixel_.y < box.bottom;
  }

  void fragment(const Triangle& /*triangle*/, const Fragment<float>& fragment,
                float /*old_depth*/) override {
    fragment_ = fragment;
  }

  void shaded(const Triangle& triangle, int /*x*/, int y, const Rgba<float>& color) override {
    if (color.alpha == 0 || (hit && fragment_.depth < nearest_)) return;
    nearest_ = fragment_.depth;
    const TrianglePlanes& planes = triangle.planes;
    const float scanline_depth =
        on_scanline(planes.true_depth.plane, fragment_.y - planes.origin_y);
    const float distance = view_.distance_at(
        depth_along_span(planes.true_depth, scanline_depth, fragment_.x - planes.origin_x));
    const SpanStory span = describe_span(scene_, triangle, y);
    hit = {span.object, span.polygon, span.triangle,
           screen_to_world(scene_.camera, {view_.width, view_.height}, glm::vec2{pixel_} + 0.5f,
                           distance),
           distance};
  }

 private:
  const Scene& scene_;
  const View& view_;
  glm::ivec2 pixel_;
  Fragment<float> fragment_{};
  float nearest_ = no_depth;
};

}  // namespace

std::optional<Hit> pick(const Scene& scene, glm::ivec2 frame_size, glm::ivec2 pixel) {
  if (pixel.x < 0 || pixel.y < 0 || pixel.x >= frame_size.x || pixel.y >= frame_size.y)
    return std::nullopt;
  View view;
  view.set(scene, frame_size.x, frame_size.y);
  view.supersampling = 1;
  view.set_camera(scene.camera, frame_size.x, frame_size.y);
  Picker picker{scene, view, pixel};
  Pixel color = 0;
  render_stepwise(scene, view, {pixel.x, pixel.y, 1, 1}, {{&color, 1, 1}}, &picker);
  return picker.hit;
}

}  // namespace scanlight
