#include "command_line.hpp"

#include <charconv>

#include "names.hpp"

namespace viewer {
namespace {

/// The fewest digits that read back as the same number.
std::string text_of(float value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string text_of(glm::vec3 value) {
  return text_of(value.x) + ',' + text_of(value.y) + ',' + text_of(value.z);
}

std::string quoted(const std::string& text) {
  std::string result = "'";
  for (const char c : text) result += c == '\'' ? std::string{"'\\''"} : std::string{c};
  return result + "'";
}

std::string text_of(const sl::Light& light) {
  constexpr std::array types{"directional", "point", "spot"};
  std::string text = types[static_cast<std::size_t>(light.type)];
  const sl::Attenuation& fade = light.attenuation;
  if (light.type != sl::LightType::directional)
    text += " at=" + text_of(light.position) +
            " attenuation=" + text_of({fade.constant, fade.linear, fade.quadratic});
  if (light.type != sl::LightType::point) text += " dir=" + text_of(light.direction);
  if (light.type == sl::LightType::spot)
    text += " angle=" + text_of(light.angle_degrees) + " soft=" + text_of(light.soft_edge_degrees);
  return quoted(text + " color=" + text_of(light.color) +
                (light.follows_camera ? " space=camera" : ""));
}

/// Collects flags, leaving out those that are at their defaults.
struct Flags {
  std::string text;

  void add(const char* name, const std::string& value) {
    text.append(" --").append(name).append("=").append(value);
  }
  void toggle(const char* name, bool on) { text += on ? std::string{" --"} + name : ""; }

  template <class Value>
  void number(const char* name, Value value, Value usual) {
    if (value != usual) add(name, text_of(value));
  }

  template <class Value>
  void number(const char* name, const std::optional<Value>& value) {
    if (value) add(name, text_of(*value));
  }

  template <class Value, std::size_t Count>
  void choice(const char* name, const Names<Value, Count>& names, Value value, Value usual) {
    if (value != usual) add(name, name_in(names, value));
  }

  template <class Value, std::size_t Count>
  void choice(const char* name, const Names<Value, Count>& names,
              const std::optional<Value>& value) {
    if (value) add(name, name_in(names, *value));
  }
};

}  // namespace

std::string classroom_flags(const Settings& settings) {
  const Settings usual;
  const sl::ClassroomOptions& classroom = settings.scene.classroom;
  Flags flags;
  flags.choice("view", inspect_names, classroom.inspect, sl::Inspect::color);
  flags.choice("term", term_names, settings.term, Term::all);
  flags.choice("show-normals", normal_line_names, settings.normal_lines);
  flags.choice("hidden", hidden_surface_names, classroom.hidden_surfaces,
               sl::HiddenSurfaces::z_buffer);
  if (settings.clip) flags.add("clip", quoted(*settings.clip));
  flags.toggle("shadows", settings.shadows);
  flags.toggle("affine", classroom.affine);
  flags.choice("cull", cull_names, settings.material.two_sided);
  flags.choice("normals", normals_names, settings.load.mesh.normals, sl::Normals::given);
  flags.number("crease", settings.load.mesh.crease_degrees, usual.load.mesh.crease_degrees);
  return flags.text;
}

std::string arguments_for(const Settings& settings, const sl::Camera& camera) {
  const sl::Scene& scene = settings.scene;
  const sl::Scene usual;
  Flags flags;
  if (!settings.model.empty())
    flags.text = " " + quoted(to_utf8(std::filesystem::absolute(settings.model)));
  flags.add("size", std::to_string(settings.size.x) + 'x' + std::to_string(settings.size.y));
  flags.choice("mode", shading_names, scene.shading, usual.shading);
  flags.add("eye", text_of(camera.position));
  flags.add("target", text_of(camera.target));
  flags.number("fov", camera.fov_degrees, usual.camera.fov_degrees);
  flags.number("ortho", camera.ortho_height, usual.camera.ortho_height);
  flags.number("near", settings.camera.near_plane);
  flags.number("far", camera.far_plane, usual.camera.far_plane);

  if (scene.background != usual.background || scene.background_alpha != 1)
    flags.add("background", text_of(scene.background) + ',' + text_of(scene.background_alpha));
  flags.number("supersample", static_cast<float>(scene.supersampling), 1.0f);
  flags.toggle("linear-light", scene.linear_light);
  flags.toggle("hide-lines", scene.wireframe.hide_hidden_lines);
  flags.toggle("diagonals", scene.wireframe.diagonals);
  flags.toggle("edges", scene.wireframe.over_shading);

  flags.number("ambient", scene.ambient, usual.ambient);
  if (settings.own_lights && scene.lights.empty()) flags.add("light", "none");
  for (std::size_t i = 0; settings.own_lights && i < scene.lights.size(); ++i)
    flags.add("light", text_of(scene.lights[i]));
  flags.choice("highlight", highlight_names, scene.highlight, usual.highlight);

  flags.number("diffuse", settings.material.diffuse);
  flags.number("specular", settings.material.specular);
  flags.number("shininess", settings.material.shininess);
  flags.number("opacity", settings.material.opacity);
  if (settings.clip) flags.add("time", text_of(settings.seconds));
  flags.choice("filter", filter_names, settings.material.filter);
  flags.choice("up", up_names, settings.load.up, sl::UpAxis::automatic);
  if (settings.renderer.target != sl::CpuTarget::best)
    flags.add("cpu", std::string{sl::name_of(settings.renderer.target)});
  return sl::printable(flags.text.substr(1) + classroom_flags(settings));
}

std::string break_at(const sl::Scene& scene, const Settings& settings, glm::ivec2 pixel) {
  const std::string place = std::to_string(pixel.x) + ',' + std::to_string(pixel.y);
  switch (sl::break_at_pixel(scene, settings.size, pixel, settings.renderer.target)) {
    case sl::BreakResult::stopped: return "the debugger stopped at pixel " + place;
    case sl::BreakResult::only_background:
      return "nothing is shaded at pixel " + place + ", so there was nowhere to stop";
    case sl::BreakResult::no_debugger: break;
  }
  return "no debugger is attached. To stop at this pixel in gdb, run: tools/debug " +
         arguments_for(settings, scene.camera) + " --break-at=" + place;
}

}  // namespace viewer
