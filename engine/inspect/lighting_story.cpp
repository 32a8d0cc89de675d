// The arithmetic of a fragment's lighting, from the very functions that shade it.

#include "inspect/watchers.hpp"

SCANLIGHT_BEGIN_TARGET
namespace {

/// In every mode, the shadows are those that fall on the pixel.
using Shadows = ShadowsAtPixel<float, TrianglePlanes>;

LightStory describe_light(const View& view, const Draw& draw, const ViewLight& light,
                          const Surface<float>& surface, const SurfacePoint<float>& point,
                          const Shadows& shadows) {
  const auto [to_light, falloff] = incidence(light, point.position);
  LightStory story{light.type, light.color, to_glm(to_light), falloff, dot(point.normal, to_light)};
  if (light.casts_shadows) story.falloff *= shadows(light, story.n_dot_l > 0);
  LightAmounts<float> amounts{};
  if (!one_light(view, draw, light, surface, point, shadows, amounts)) return story;
  story.diffuse = light.color * to_glm(surface.diffuse) * amounts.diffuse;
  if (!draw.shiny) return story;

  story.mirror = to_glm(view.highlight == Highlight::halfway
                            ? normalize(to_light + point.to_eye)
                            : reflection(point.normal, to_light, story.n_dot_l));
  story.cosine =
      highlight_cosine(view.highlight, point.normal, to_light, point.to_eye, story.n_dot_l);
  story.highlight = amounts.specular / story.falloff;
  story.specular = light.color * to_glm(surface.specular) * amounts.specular;
  return story;
}

LightingStory describe_call(const View& view, const Draw& draw, std::string place,
                            const Surface<float>& surface, const SurfacePoint<float>& point,
                            const Shadows& shadows) {
  LightingStory story{std::move(place),         to_glm(point.position),
                      to_glm(point.normal),     to_glm(point.to_eye),
                      to_glm(surface.diffuse),  to_glm(surface.specular),
                      surface.shininess,        to_glm(surface.ambient),
                      to_glm(surface.emissive), {}};
  story.body = story.ambient;
  for (const ViewLight& light : view.lights) {
    const LightStory& term =
        story.lights.emplace_back(describe_light(view, draw, light, surface, point, shadows));
    story.body += term.diffuse;
    story.highlight += term.specular;
  }
  return story;
}

}  // namespace

std::vector<LightingStory> describe_lighting(const View& view, const Triangle& triangle,
                                             const Place<float>& place) {
  const Draw& draw = *triangle.source.draw;
  Surface<float> room{};
  const Surface<float>& surface =
      surface_at(view, draw, triangle.material, triangle.planes, place, room);
  const Shadows shadows{view, triangle.planes, place};
  const auto describe_entry = [&](std::string name, const Entry& entry) {
    Surface<float> tinted = surface;
    if (draw.vertex_colors) tint(tinted, vertex_color<float>(view, entry));
    return describe_call(view, draw, std::move(name), tinted,
                         point_of(view, draw, tinted, entry, triangle.side), shadows);
  };

  std::vector<LightingStory> calls;
  if (draw.shading == Mode::flat)
    calls.push_back(describe_entry("polygon", triangle.source.polygon()));
  for (int corner = 0; draw.shading == Mode::gouraud && corner < corner_count(draw.primitive);
       ++corner)
    calls.push_back(
        describe_entry(std::string{"vertex "} + "abc"[corner], triangle.source.vertex(corner)));
  if (draw.shading == Mode::phong) {
    const Vec3<float> normal = phong_normal(draw, surface, triangle.planes, place);
    calls.push_back(describe_call(view, draw, "pixel", surface,
                                  surface_point(view, surface, position_of(view, place), normal),
                                  shadows));
  }
  return calls;
}

SCANLIGHT_END_TARGET
