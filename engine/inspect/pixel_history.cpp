// Watches one pixel being drawn, to tell its story.

#include "inspect/watchers.hpp"
#include "pipeline/span.hpp"

SCANLIGHT_BEGIN_TARGET
namespace {

std::string shading_of(const Draw& draw) {
  if (draw.pass == Pass::depth_only) return "background-coloured";
  constexpr std::array names{"wireframe", "flat", "Gouraud", "Phong", "unlit"};
  return names[static_cast<std::size_t>(draw.shading)];
}

class Historian final : public Watcher {
 public:
  Historian(const Scene& scene, const View& view, glm::ivec2 pixel)
      : scene_{scene}, view_{view}, sample_{sample_of(view, pixel)} {}

  std::vector<FragmentStory> fragments;

  void list_wanted(const Draw& draw, std::vector<SourceTriangle>& list) override {
    list_triangles_near(view_, draw, sample_, list);
  }

  void transformed(const SourceTriangle& source, const std::array<ClipVertex<float>, 3>& corners,
                   const ClippedPolygon& clipped) override {
    source_ = source;
    in_clip_space_ = corners;
    if (!clipped.was_cut || piece_over_sample(view_, clipped)) return;

    // Would it be here, if there were no near or far plane?
    View unbounded = view_;
    unbounded.far_plane = std::numeric_limits<float>::max();
    unbounded.near_plane = view_.perspective ? 1e-30f : -unbounded.far_plane;
    if (const auto piece =
            piece_over_sample(unbounded, clip(unbounded, source.draw->primitive, corners)))
      begin(*piece, Outcome::clipped);
  }

  void culled(const Triangle& triangle) override {
    if (is_over_sample(triangle)) begin(triangle, Outcome::culled);
  }

  void fragment(const Triangle& triangle, const Fragment<float>& fragment, float old_depth,
                const Drawn& drawn) override {
    if (glm::ivec2{fragment.x, fragment.y} != sample_) return;
    if (drawn.outcome == Outcome::visible) cover_earlier_fragments();
    const Draw& draw = *source_.draw;
    FragmentStory& story = begin(triangle, drawn.outcome);
    story.meets_z_buffer = draw.depth_test;
    story.values = describe_values(view_, triangle, sample_.x, sample_.y);
    if (draw.depth_test && old_depth > no_depth) story.old_depth = old_depth;
    if (drawn.outcome == Outcome::hidden) return;

    const Place<float> place = place_of(view_, draw, triangle.planes, fragment);
    story.texels = describe_texels(view_, triangle, place,
                                   drawn.was_shaded() ? draw.mapped : draw.mapped & alpha_maps);
    if (!drawn.was_shaded()) return;
    story.lighting = describe_lighting(view_, triangle, place);
    story.has_shader = draw.shader != nullptr;
    story.fog = view_.fogged ? fog_at(view_, place) : 0;
    story.color = to_glm(drawn.color);
  }

 private:
  void cover_earlier_fragments() {
    for (FragmentStory& earlier : fragments) {
      if (earlier.outcome == Outcome::visible || earlier.outcome == Outcome::blended)
        earlier.outcome = Outcome::covered;
    }
  }

  [[nodiscard]] bool is_over_sample(const Triangle& triangle) const {
    const Span<int> span = span_of(triangle, sample_.y);
    return span.left <= sample_.x && sample_.x < span.right;
  }

  [[nodiscard]] std::optional<Triangle> piece_over_sample(const View& view,
                                                          const ClippedPolygon& clipped) const {
    for (int piece = 0; piece < clipped.piece_count(); ++piece) {
      Triangle triangle{source_, piece_on_screen(view, clipped, piece), true};
      if (is_over_sample(triangle)) return triangle;
    }
    return std::nullopt;
  }

  FragmentStory& begin(const Triangle& triangle, Outcome outcome) {
    FragmentStory& story = fragments.emplace_back();
    story.span = describe_span(scene_, triangle, sample_.y);
    story.name = source_.draw->mesh->name;
    story.shading = shading_of(*source_.draw);
    story.was_cut = triangle.was_cut;
    story.from_behind = triangle.side == Side::back;
    story.outcome = outcome;
    for (int i = 0; i < 3; ++i) {
      const ClipVertex<float>& clip = in_clip_space_[i];
      story.corners[i] = {to_glm(fetch3<float>(source_.vertex(i), Attribute::x)),
                          {clip.x, clip.y, clip.distance, clip.w}};
    }
    return story;
  }

  const Scene& scene_;
  const View& view_;
  glm::ivec2 sample_;
  SourceTriangle source_{};
  std::array<ClipVertex<float>, 3> in_clip_space_{};
};

}  // namespace

PixelStory tell_story(const Scene& scene, const View& view, glm::ivec2 pixel) {
  Historian historian{scene, view, pixel};
  PixelStory story{pixel,
                   view.supersampling,
                   view.perspective,
                   view.linear_light,
                   view.highlight,
                   scene.classroom.hidden_surfaces,
                   {},
                   view.background};
  render_stepwise(scene, view, {scene, view}, {pixel.x, pixel.y, 1, 1}, {{&story.color, 1, 1}},
                  &historian);
  story.fragments = std::move(historian.fragments);
  return story;
}

SCANLIGHT_END_TARGET
