// Draws one pixel for a debugger. The driver is given only the triangles over it, so a breakpoint
// in any stage fires only for those. The nearest goes first, so the first stop is the visible one.

#include "inspect/line_of_sight.hpp"
#include "inspect/watchers.hpp"

SCANLIGHT_BEGIN_TARGET
namespace {

class Breakpoint final : public Watcher {
 public:
  Breakpoint(const Scene& scene, const View& view, glm::ivec2 sample)
      : view_{view}, sample_{sample} {
    sorts_triangles = scene.classroom.hidden_surfaces == HiddenSurfaces::z_buffer;
  }

  bool stopped = false;

  void list_wanted(const Draw& draw, std::vector<SourceTriangle>& list) override {
    std::vector<SourceTriangle> all;
    list_triangles(draw, all);
    std::copy_if(all.begin(), all.end(), std::back_inserter(list),
                 [&](const SourceTriangle& source) { return distance_to(source).has_value(); });
  }

  void sort(std::vector<SourceTriangle>& list) override {
    if (!sorts_triangles || list.empty() || !list.front().draw->depth_test) return;
    const auto order = [&](const SourceTriangle& source) {
      return std::pair{source.draw->pass == Pass::layer, distance_to(source)};
    };
    std::stable_sort(
        list.begin(), list.end(),
        [&](const SourceTriangle& a, const SourceTriangle& b) { return order(a) < order(b); });
  }

  bool breaks_at(int x, int y) override {
    const bool here = glm::ivec2{x, y} == sample_;
    stopped = stopped || here;
    return here;
  }

 private:
  [[nodiscard]] std::optional<double> distance_to(const SourceTriangle& source) const {
    return distance_along_sight(view_, *source.draw,
                                {source.vertex(0), source.vertex(1), source.vertex(2)}, sample_);
  }

  const View& view_;
  glm::ivec2 sample_;
};

}  // namespace

bool stop_at(const Scene& scene, const View& view, glm::ivec2 pixel) {
  Breakpoint breakpoint{scene, view, sample_of(view, pixel)};
  Pixel color = view.background;
  render_stepwise(scene, view, {scene, view}, {pixel.x, pixel.y, 1, 1}, {{&color, 1, 1}},
                  &breakpoint);
  return breakpoint.stopped;
}

SCANLIGHT_END_TARGET
