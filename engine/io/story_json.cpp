#include <nlohmann/json.hpp>
#include <scanlight/io.hpp>

namespace scanlight {
namespace {

using OrderedJson = nlohmann::ordered_json;

template <glm::length_t N, class T>
OrderedJson array_of(const glm::vec<N, T>& vector) {
  return std::vector<T>(&vector[0], &vector[0] + N);
}

template <class Vector>
OrderedJson array_or_null(const std::optional<Vector>& vector) {
  return vector ? array_of(*vector) : OrderedJson{};
}

OrderedJson json_of(const LightingStory& call, Highlight highlight) {
  constexpr std::array types{"directional", "point", "spot"};
  const bool halfway = highlight == Highlight::halfway;
  OrderedJson lights = OrderedJson::array();
  for (const LightStory& light : call.lights) {
    lights.push_back({{"type", types[static_cast<std::size_t>(light.type)]},
                      {"color", array_of(light.color)},
                      {"L", array_of(light.to_light)},
                      {"falloff", light.falloff},
                      {"n_dot_l", light.n_dot_l},
                      {halfway ? "H" : "R", array_of(light.mirror)},
                      {halfway ? "n_dot_h" : "r_dot_v", light.cosine},
                      {"highlight", light.highlight},
                      {"diffuse", array_of(light.diffuse)},
                      {"specular", array_of(light.specular)}});
  }
  return {{"place", call.place},
          {"position", array_of(call.position)},
          {"N", array_of(call.normal)},
          {"V", array_of(call.to_eye)},
          {"kd", array_of(call.kd)},
          {"ks", array_of(call.ks)},
          {"shininess", call.shininess},
          {"ambient", array_of(call.ambient)},
          {"emissive", array_of(call.emissive)},
          {"lights", lights},
          {"body", array_of(call.body)},
          {"highlight", array_of(call.highlight)}};
}

OrderedJson json_of(const FragmentStory& fragment, Highlight highlight) {
  const SpanStory& span = fragment.span;
  OrderedJson json{{"object", span.object},       {"name", fragment.name},
                   {"polygon", span.polygon},     {"triangle", span.triangle},
                   {"shading", fragment.shading}, {"outcome", name_of(fragment.outcome)},
                   {"was_cut", fragment.was_cut}, {"from_behind", fragment.from_behind}};
  for (int i = 0; i < 3; ++i) {
    json["vertices"].push_back({{"model", array_of(fragment.corners[i].model)},
                                {"clip", array_of(fragment.corners[i].clip)},
                                {"screen", array_of(span.screen[i])}});
  }
  if (fragment.outcome == Outcome::clipped || fragment.outcome == Outcome::culled) return json;

  json["span"] = {{"y", span.y}, {"left", span.left}, {"right", span.right}};
  if (!span.is_line) json["span"]["crossings"] = {span.crossings[0].x, span.crossings[1].x};
  json["depth"] = fragment.values.depth;
  json["old_depth"] = fragment.old_depth ? OrderedJson(*fragment.old_depth) : OrderedJson{};
  json["interpolated"] = {{"color", array_or_null(fragment.values.color)},
                          {"normal", array_or_null(fragment.values.normal)},
                          {"uv", array_or_null(fragment.values.uv)}};
  json["texels"] = json["lighting"] = OrderedJson::array();
  for (const TexelStory& texel : fragment.texels) {
    json["texels"].push_back({{"map", texel.map},
                              {"uv", array_of(texel.uv)},
                              {"texture_size", array_of(texel.texture_size)},
                              {"mip_level", texel.mip_level},
                              {"value", array_of(texel.value)}});
  }
  for (const LightingStory& call : fragment.lighting)
    json["lighting"].push_back(json_of(call, highlight));
  json["color"] = array_or_null(fragment.color);
  return json;
}

}  // namespace

std::string to_json(const PixelStory& story) {
  OrderedJson json{{"pixel", array_of(story.pixel)},
                   {"color", {story.color >> 16 & 255, story.color >> 8 & 255, story.color & 255}},
                   {"alpha", story.color >> 24},
                   {"fragments", OrderedJson::array()}};
  for (const FragmentStory& fragment : story.fragments)
    json["fragments"].push_back(json_of(fragment, story.highlight));
  return json.dump(-1, ' ', true, OrderedJson::error_handler_t::replace);
}

}  // namespace scanlight
