// Watches one pixel being drawn, to tell its story or to stop a debugger at it.

#include "stepwise/stepwise.hpp"
#include "stepwise/watcher.hpp"

SCANLIGHT_BEGIN_TARGET
namespace {

/// The sample of a pixel whose story is told.
glm::ivec2 sample_of(const View& view, glm::ivec2 pixel) {
  return pixel * view.supersampling + view.supersampling / 2;
}

std::string shading_of(const Draw& draw) {
  constexpr std::array names{"background-coloured", "unlit", "flat", "Gouraud", "Phong"};
  return names[static_cast<std::size_t>(draw.paint)];
}

std::string name_of(const Map& map, const Maps& maps) {
  if (&map == &maps.diffuse) return "diffuse";
  if (&map == &maps.normal) return "normal";
  if (&map == &maps.specular) return "specular";
  return &map == &maps.emissive ? "emissive" : "opacity";
}

class Historian final : public Watcher {
 public:
  Historian(const Scene& scene, const View& view, glm::ivec2 pixel)
      : scene_{scene}, view_{view}, sample_{sample_of(view, pixel)} {
    wants_every_vertex = true;
  }

  std::vector<FragmentStory> fragments;

  void transformed(const Source& source, const std::array<ClipVertex<float>, 3>& corners,
                   const ClippedPolygon& clipped) override {
    source_ = source;
    in_clip_space_ = corners;
    vertex_lighting_.clear();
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

  void shading(int corner) override {
    place_ = corner < 0 ? "polygon" : std::string{"vertex "} + static_cast<char>('a' + corner);
    lighting_ = &vertex_lighting_;
    current_ = nullptr;
  }

  void fragment(const Triangle& triangle, const Fragment<float>& fragment,
                float old_depth) override {
    current_ = nullptr;
    lighting_ = nullptr;
    if (glm::ivec2{fragment.x, fragment.y} != sample_) return;
    current_ = &begin(triangle, Outcome::hidden);
    current_->values = describe_values(view_, triangle, sample_.x, sample_.y);
    if (old_depth > no_depth) current_->old_depth = old_depth;
    place_ = "pixel";
    lighting_ = &current_->lighting;
  }

  void cut_out() override {
    if (current_ != nullptr) current_->outcome = Outcome::cut_out;
  }

  void shaded(const Triangle& triangle, int /*x*/, int /*y*/, const Rgba<float>& color) override {
    if (current_ == nullptr) return;
    const bool is_layer = triangle.source.draw->pass == Pass::layer;
    for (FragmentStory& earlier : fragments) {
      if (!is_layer && (earlier.outcome == Outcome::visible || earlier.outcome == Outcome::blended))
        earlier.outcome = Outcome::covered;
    }
    current_->outcome = is_layer ? Outcome::blended : Outcome::visible;
    current_->color = to_glm(color);
    current_->lighting.insert(current_->lighting.begin(), vertex_lighting_.begin(),
                              vertex_lighting_.end());
  }

  void lighting_starts(glm::vec3 position, glm::vec3 normal, glm::vec3 to_eye) override {
    if (lighting_ == nullptr) return;
    const Surface<float> surface = surface_of<float>(*source_.draw);
    // A second piece of a clipped triangle lights the same vertices again.
    std::erase_if(*lighting_,
                  [&](const LightingStory& earlier) { return earlier.place == place_; });
    lighting_->push_back({place_,
                          position,
                          normal,
                          to_eye,
                          to_glm(surface.diffuse),
                          to_glm(surface.specular),
                          surface.shininess,
                          to_glm(surface.ambient),
                          to_glm(surface.emissive),
                          {}});
  }

  void light_arrives(const ViewLight& light, glm::vec3 to_light, float falloff,
                     float n_dot_l) override {
    if (lighting_ == nullptr) return;
    LightStory& story = lighting_->back().lights.emplace_back(
        LightStory{light.type, light.color, to_light, falloff, n_dot_l});
    if (n_dot_l > 0) story.diffuse = light.color * falloff * lighting_->back().kd * n_dot_l;
  }

  void light_mirrors(glm::vec3 halfway_or_reflection, float cosine) override {
    if (lighting_ == nullptr) return;
    lighting_->back().lights.back().mirror = to_glm(normalize(splat<float>(halfway_or_reflection)));
    lighting_->back().lights.back().cosine = cosine;
  }

  void light_gleams(float highlight) override {
    if (lighting_ == nullptr) return;
    LightStory& story = lighting_->back().lights.back();
    story.highlight = highlight;
    story.specular = story.color * story.falloff * lighting_->back().ks * highlight;
  }

  void lighting_ends(glm::vec3 body, glm::vec3 highlight) override {
    if (lighting_ == nullptr) return;
    lighting_->back().body = body;
    lighting_->back().highlight = highlight;
  }

  void sampled(const Map& map, float u, float v, float mip_level, glm::vec4 value) override {
    if (current_ == nullptr) return;
    const std::string name = name_of(map, source_.draw->maps);
    // A cut-out samples once for its alpha test and again to be shaded.
    std::erase_if(current_->texels, [&](const TexelStory& earlier) { return earlier.map == name; });
    current_->texels.push_back(
        {name, {u, v}, {map.texture->width, map.texture->height}, mip_level, value});
  }

 private:
  [[nodiscard]] bool is_over_sample(const Triangle& triangle) const {
    const Span<int> span = span_of(triangle, sample_.y);
    return span.left <= sample_.x && sample_.x < span.right;
  }

  [[nodiscard]] std::optional<Triangle> piece_over_sample(const View& view,
                                                          const ClippedPolygon& clipped) const {
    for (int piece = 0; piece < clipped.piece_count(); ++piece) {
      const Triangle triangle{source_, piece_on_screen(view, clipped, piece), Side::front, true, {},
                              {}};
      if (is_over_sample(triangle)) return triangle;
    }
    return std::nullopt;
  }

  FragmentStory& begin(const Triangle& triangle, Outcome outcome) {
    current_ = nullptr;
    lighting_ = nullptr;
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
  Source source_{};
  std::array<ClipVertex<float>, 3> in_clip_space_{};
  std::vector<LightingStory> vertex_lighting_;  // the current triangle's
  std::string place_;
  // Where to note what happens; null while it concerns another sample.
  FragmentStory* current_ = nullptr;
  std::vector<LightingStory>* lighting_ = nullptr;
};

class Breakpoint final : public Watcher {
 public:
  Breakpoint(glm::ivec2 sample, std::size_t fragments_before)
      : sample_{sample}, fragments_before_{fragments_before} {}

  bool breaks_at(const Triangle& /*triangle*/, int x, int y) override {
    return glm::ivec2{x, y} == sample_ && seen_++ == fragments_before_;
  }

 private:
  glm::ivec2 sample_;
  std::size_t fragments_before_;
  std::size_t seen_ = 0;
};

PixelStory explain(const Scene& scene, const View& view, glm::ivec2 pixel) {
  Historian historian{scene, view, pixel};
  View watched = view;
  watched.probe = &historian;
  PixelStory story{pixel,
                   view.supersampling,
                   view.perspective,
                   view.linear_light,
                   view.highlight,
                   scene.classroom.hidden_surfaces,
                   {},
                   view.background};
  render_stepwise(scene, watched, {pixel.x, pixel.y, 1, 1}, {{&story.color, 1, 1}}, &historian);
  story.fragments = std::move(historian.fragments);
  return story;
}

void stop_at(const Scene& scene, const View& view, glm::ivec2 pixel, std::size_t fragments_before) {
  Breakpoint breakpoint{sample_of(view, pixel), fragments_before};
  Pixel color = view.background;
  render_stepwise(scene, view, {pixel.x, pixel.y, 1, 1}, {{&color, 1, 1}}, &breakpoint);
}

FrameStats render(const Scene& scene, const View& view, Target target) {
  if (scene.classroom.inspect != Inspect::color && !view.depth_only)
    return render_inspection(scene, target);
  return render_stepwise(scene, view,
                         {0, 0, view.width / view.supersampling, view.height / view.supersampling},
                         target, nullptr);
}

}  // namespace

Stepwise stepwise() { return {render, explain, stop_at}; }

SCANLIGHT_END_TARGET
