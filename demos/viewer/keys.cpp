#include "keys.hpp"

#include "names.hpp"

namespace viewer {

using sl::Key;

namespace {

/// After the last comes the rest pose.
void next_clip(const sl::Model& model, Settings& settings) {
  const std::vector<sl::Clip>& clips = model.rig().clips;
  auto next = clips.begin();
  if (settings.clip)
    next = std::find_if(next, clips.end(),
                        [&](const sl::Clip& clip) { return clip.name == settings.clip; });
  if (settings.clip && next != clips.end()) ++next;
  settings.clip = next == clips.end() ? std::nullopt : std::optional{next->name};
  settings.seconds = 0;
}

}  // namespace

bool apply_setting_keys(const sl::Window& window, const sl::Model& model, Settings& settings) {
  sl::Scene& scene = settings.scene;
  bool changed = false;
  const auto typed = [&](char label) {
    changed = changed || window.typed(label);
    return window.typed(label);
  };
  const auto toggle = [&](char label, bool& flag) { flag = flag != typed(label); };

  for (int mode = 0; mode < 4; ++mode) {
    if (!window.pressed(static_cast<Key>(static_cast<int>(Key::digit_1) + mode))) continue;
    scene.shading = shading_names[mode].second;
    changed = true;
  }
  toggle('l', scene.wireframe.hide_hidden_lines);
  toggle('t', scene.wireframe.diagonals);
  toggle('o', scene.wireframe.over_shading);
  toggle('u', settings.shadows);
  if (typed('j')) next_clip(model, settings);
  toggle('i', scene.classroom.affine);
  if (typed('x')) scene.supersampling = scene.supersampling == 1 ? 2 : 1;
  if (typed('v')) cycle(inspect_names, scene.classroom.inspect);
  if (typed('g')) cycle(term_names, settings.term);
  if (typed('n')) cycle(normal_line_names, settings.normal_lines);
  if (typed('y')) cycle(hidden_surface_names, scene.classroom.hidden_surfaces);
  if (typed('k')) cycle(cull_names, settings.material.two_sided);
  return changed;
}

bool apply_crease_keys(const sl::Window& window, sl::MeshOptions& options) {
  const float step = (window.pressed(Key::right_bracket) ? 15.0f : 0.0f) -
                     (window.pressed(Key::left_bracket) ? 15.0f : 0.0f);
  if (step == 0) return false;
  options.crease_degrees = std::clamp(options.crease_degrees + step, 0.0f, 180.0f);
  if (options.normals == sl::Normals::given) options.normals = sl::Normals::angle_weighted;
  return true;
}

std::vector<std::pair<std::string, std::string>> key_list() {
  return {
      {"1 2 3 4", "wireframe, flat, Gouraud, Phong"},
      {"5", "all four side by side"},
      {"drag, arrows", "orbit; look around when flying"},
      {"right drag, wheel", "pan, zoom"},
      {"W A S D Q E", "move; faster with Shift"},
      {"F", "fly or orbit"},
      {"Space", "start or stop the turntable"},
      {"Enter", "reset the view"},
      {"click", "explain the pixel"},
      {"B", "stop the debugger at the pixel under the pointer"},
      {"M", "slow motion"},
      {"V", "view depth, normals, facing ratio, overdraw, mip level"},
      {"G", "ambient, diffuse or specular alone"},
      {"N", "face or vertex normals as lines"},
      {"Y", "hidden surfaces: z-buffer, painter's, none"},
      {"K", "back-face culling"},
      {"I", "affine or perspective-correct"},
      {"[ ]", "the crease angle"},
      {"L, T, O", "hide hidden lines, diagonals, lines over shading"},
      {"J, Tab, comma, dot", "next animation clip; pause it; step it"},
      {"U", "shadows"},
      {"X", "anti-aliasing"},
      {"P", "the panel for lights and the material"},
      {"Shift + drag", "move a light"},
      {"C", "print the command line for this view"},
      {"F11, F12", "full screen, screenshot"},
      {"H", "this list"},
      {"Escape", "quit"},
      {"drop a file", "open it"},
  };
}

}  // namespace viewer
