#include "keys.hpp"

#include "settings/names.hpp"

namespace viewer {

using sl::Key;

namespace {

/// These go by their place, so that they lie under the left hand on every layout.
constexpr std::array movement_keys{Key::w, Key::a, Key::s, Key::d, Key::q, Key::e};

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

sl::Shortcuts make_shortcuts(const sl::Window& window) {
  return {window, "hbcfgijklmnoptuvxy[],.", {movement_keys.begin(), movement_keys.end()}};
}

bool apply_setting_keys(const sl::Window& window, const sl::Shortcuts& shortcuts,
                        const sl::Model& model, Settings& settings) {
  sl::Scene& scene = settings.scene;
  bool changed = false;
  const auto typed = [&](char label) {
    const bool pressed = shortcuts.pressed(label);
    changed = changed || pressed;
    return pressed;
  };
  const auto toggle = [&](char label, bool& flag) { flag = flag != typed(label); };

  for (int mode = 0; mode < 4; ++mode) {
    if (!window.pressed(static_cast<Key>(static_cast<int>(Key::digit_1) + mode))) continue;
    scene.shading = shading_names[mode].second;
    settings.side_by_side = false;
    changed = true;
  }
  if (window.pressed(Key::digit_5)) {
    settings.side_by_side = !settings.side_by_side;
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

bool apply_crease_keys(const sl::Shortcuts& shortcuts, sl::MeshOptions& options) {
  const float step =
      (shortcuts.pressed(']') ? 15.0f : 0.0f) - (shortcuts.pressed('[') ? 15.0f : 0.0f);
  if (step == 0) return false;
  options.crease_degrees = std::clamp(options.crease_degrees + step, 0.0f, 180.0f);
  if (options.normals == sl::Normals::given) options.normals = sl::Normals::angle_weighted;
  return true;
}

std::vector<std::pair<std::string, std::string>> key_list(const sl::Window& window,
                                                          const sl::Shortcuts& shortcuts) {
  const auto names = [&](std::string_view labels) {
    std::string text;
    for (const char label : labels) text += shortcuts.name_of(label) + ' ';
    return text;
  };
  std::string movement;
  for (const Key key : movement_keys) movement += window.name_of(key) + ' ';
  std::vector<std::pair<std::string, std::string>> rows{
      {"1 2 3 4", "wireframe, flat, Gouraud, Phong"},
      {"5", "all four side by side"},
      {"drag, arrows", "orbit; look around when flying"},
      {"right drag, wheel", "pan, zoom"},
      {movement, "move; faster with Shift"},
      {names("f"), "fly or orbit"},
      {"Space", "start or stop the turntable"},
      {"Enter", "reset the view"},
      {"click", "explain the pixel"},
      {names("b"), "stop the debugger at the pixel under the pointer"},
      {names("m"), "slow motion"},
      {names("v"), "view depth, normals, facing ratio, overdraw, mip level"},
      {names("g"), "ambient, diffuse or specular alone"},
      {names("n"), "face or vertex normals as lines"},
      {names("y"), "hidden surfaces: z-buffer, painter's, none"},
      {names("k"), "back-face culling"},
      {names("i"), "affine or perspective-correct"},
      {names("[]"), "the crease angle"},
      {names("lto"), "hide hidden lines, diagonals, lines over shading"},
      {names("j") + "Tab " + names(",."), "next animation clip; pause it; step it"},
      {names("u"), "shadows"},
      {names("x"), "anti-aliasing"},
      {names("p"), "the panel for lights and the material"},
      {"Shift + drag", "move a light"},
      {names("c"),
       sl::in_browser ? "copy the link to this view" : "print the command line for this view"},
      {"F11, F12", "full screen, screenshot"},
      {names("h"), "this list"},
      {"Escape", "quit"},
      {"drop a file", "open it"},
  };
  std::erase_if(rows, [&](const auto& row) {
    return sl::in_browser && (row.first == names("b") || row.first == "Escape");
  });
  return rows;
}

}  // namespace viewer
