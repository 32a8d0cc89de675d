#include "settings/flags.hpp"

#include <utility>

#include "settings/flag_rows.hpp"
#include "settings/names.hpp"

namespace command {
namespace {

namespace sl = scanlight;
using namespace rows;

std::vector<Flag> output_flags(Options& options) {
  return {
      with_letter('o', value("output", image_file(), options.output, "Write a .png or .ppm")),
      value("frames", integer("N", 1, 9999), options.frames,
            "Write one turn about the target as FILE-0001.png and so on"),
      toggle("stats", options.stats, "Print the frame's counts as JSON"),
      value("bench", integer("N", 1, 1000000), options.bench_frames,
            "Time N frames of one turn about the target; print JSON"),
  };
}

/// A size that is given differs from the default even if it is the same: --compare then keeps it.
Flag size_flag(Options& options) {
  const Format<glm::ivec2> format = integer_pair("WxH", 'x', 1, sl::max_image_size);
  return {"size", format.shape, "Of the picture or the window (1280x720)",
          [=, &options](Text text) {
            options.settings.size = format.parse(sl::lower_case(text));
            options.size_given = true;
          },
          [=, &options] {
            return options.size_given ? Texts{format.print(options.settings.size)} : Texts{};
          }};
}

Flag background_flag(sl::Scene& scene) {
  return {"background", "R,G,B[,A]", "A PNG has alpha when A is below 1",
          [&](Text text) {
            const bool has_alpha = parse_numbers(text, 3, 4).size() == 4;
            const std::size_t end = has_alpha ? text.rfind(',') : text.size();
            scene.background = parse_color(text.substr(0, end));
            scene.background_alpha = has_alpha ? parse_number(text.substr(end + 1), 0, 1) : 1;
          },
          [&] { return Texts{text_of(scene.background) + ',' + text_of(scene.background_alpha)}; }};
}

std::vector<Flag> picture_flags(Options& options) {
  sl::Scene& scene = options.settings.scene;
  return {
      for_command(size_flag(options)),
      value("mode", one_of(viewer::shading_names), scene.shading, "The shading (phong)"),
      toggle("side-by-side", options.settings.side_by_side, "All four modes, each in a quarter"),
      background_flag(scene),
      value("supersample", integer("N", 1, 4), scene.supersampling,
            "Anti-alias with N x N samples a pixel, 1 to 4"),
      on_status_line(
          toggle("shadows", options.settings.shadows, "From directional and spot lights")),
      toggle("linear-light", scene.linear_light, "Light and blend in linear space"),
      toggle("hide-lines", scene.wireframe.hide_hidden_lines,
             "In wireframe, hide the edges behind surfaces"),
      toggle("diagonals", scene.wireframe.diagonals,
             "Also draw the edges that cut polygons into triangles"),
      toggle("edges", scene.wireframe.over_shading, "Draw edges over a shaded model"),
  };
}

std::vector<Flag> camera_flags(viewer::Settings& settings) {
  sl::Camera& camera = settings.scene.camera;
  return {
      value("eye", point(), settings.camera.eye, "Where the camera is"),
      value("target", point(), settings.camera.target, "What it looks at"),
      value("fov", number("DEGREES", 1e-3f, 179.9f), camera.fov_degrees,
            "Vertical field of view (45)"),
      value("ortho", number("HEIGHT", 1e-20f), camera.ortho_height,
            "Orthographic, seeing this much"),
      value("near", number("D", -largest), settings.camera.near_plane, "Draw nothing closer"),
      value("far", number("D", 1e-20f), camera.far_plane, "Draw nothing farther"),
  };
}

Flag light_flag(viewer::Settings& settings) {
  return {"light", "SPEC",
          "Replaces the default lights; repeat for more. One of\n"
          "'directional dir=X,Y,Z'   dir is the way the light travels\n"
          "'point at=X,Y,Z [attenuation=C,L,Q]'\n"
          "'spot at=X,Y,Z dir=X,Y,Z angle=DEGREES [soft=DEGREES] [attenuation=C,L,Q]'\n"
          "each with [color=R,G,B] [space=world|camera]; or none",
          [&](Text text) {
            if (!std::exchange(settings.own_lights, true)) settings.scene.lights.clear();
            if (text != "none") settings.scene.lights.push_back(parse_light(text));
          },
          [&] {
            Texts lights;
            if (!settings.own_lights) return lights;
            for (const sl::Light& light : settings.scene.lights) lights.push_back(text_of(light));
            return lights.empty() ? Texts{"none"} : lights;
          }};
}

std::vector<Flag> lighting_flags(viewer::Settings& settings) {
  return {
      value("ambient", color(1e6f), settings.scene.ambient, "The ambient light"),
      light_flag(settings),
      value("highlight", one_of(viewer::highlight_names), settings.scene.highlight,
            "N.H or R.V (halfway)"),
  };
}

std::vector<Flag> material_flags(viewer::MaterialSettings& material) {
  return {
      value("diffuse", color(), material.diffuse, "kd and ka; textures stay"),
      value("specular", color(), material.specular, "ks"),
      value("shininess", number("N", 0, 1e6f), material.shininess, "The highlight's exponent"),
      value("opacity", number("A", 0, 1), material.opacity, "From 0 to 1"),
      on_status_line(value("cull", one_of(viewer::cull_names), material.two_sided,
                           "Which faces to leave out")),
      value("filter", one_of(viewer::filter_names), material.filter, "How to sample textures"),
  };
}

std::vector<Flag> model_flags(viewer::Settings& settings) {
  sl::MeshOptions& mesh = settings.load.mesh;
  const auto choose_a_clip = [&] { settings.clip = settings.clip.value_or("0"); };
  const auto make_normals = [&] {
    if (mesh.normals == sl::Normals::given) mesh.normals = sl::Normals::angle_weighted;
  };
  return {
      on_status_line(value("clip", any_text("NAME"), settings.clip,
                           "An animation, by name or from 0; --stats lists them")),
      also(
          value("time", number("SECONDS", 0, 1e6f), settings.seconds, "Into the clip, which loops"),
          choose_a_clip),
      value("up", one_of(viewer::up_names), settings.load.up,
            "The axis that points up in the file"),
      on_status_line(value("normals", one_of(viewer::normals_names), mesh.normals,
                           "The file's, or averages weighted by angle or equally")),
      // This comes after --normals, so that it takes effect after it.
      on_status_line(also(value("crease", number("DEGREES", 0, 180), mesh.crease_degrees,
                                "Make normals, keeping sharper edges sharp (60)"),
                          make_normals)),
  };
}

std::vector<Flag> study_flags(Options& options) {
  const Format<glm::ivec2> pixel = integer_pair("X,Y", ',', 0, sl::max_image_size - 1);
  CompareOptions& compare = options.compare;
  return {
      value("explain", pixel, options.explain, "Tell one pixel's story"),
      toggle("json", options.json, "Tell it as JSON"),
      value("break-at", pixel, options.break_at,
            "Stop an attached debugger where that pixel is shaded"),
      value("compare", any_file(), compare.picture,
            "Check your own renderer's .ppm or .png; exit with 3 if it differs"),
      value("tolerance", integer("LEVELS", 0, 255), compare.tolerance,
            "By how much of 255 a pixel may differ (2)"),
      value("allow", number("PERCENT", 0, 100), compare.allowed_percent,
            "How many pixels may differ by more (0)"),
      value("difference", image_file(), compare.difference, "Write a picture of where they differ"),
  };
}

std::vector<Flag> classroom_flags(viewer::Settings& settings) {
  sl::ClassroomOptions& classroom = settings.scene.classroom;
  return {
      on_status_line(value("view", one_of(viewer::inspect_names), classroom.inspect,
                           "Show this instead of the colour")),
      on_status_line(value("term", one_of(viewer::term_names), settings.term,
                           "Show one term of the lighting alone")),
      on_status_line(value("show-normals", one_of(viewer::normal_line_names), settings.normal_lines,
                           "Draw normals as lines")),
      on_status_line(value("hidden", one_of(viewer::hidden_surface_names),
                           classroom.hidden_surfaces,
                           "How hidden surfaces are removed (z-buffer)")),
      on_status_line(
          toggle("affine", classroom.affine, "Interpolate without correcting for perspective")),
  };
}

std::vector<Flag> renderer_flags(sl::RendererOptions& renderer) {
  std::vector<std::pair<std::string, sl::CpuTarget>> targets;
  for (const sl::CpuTarget target : sl::supported_targets())
    targets.emplace_back(sl::name_of(target), target);
  return {
      value("threads", integer("N", 0, 256), renderer.threads, "One for each core by default"),
      toggle("stepwise", renderer.driver, "Use the plain driver: same picture, easy to debug",
             sl::Driver::stepwise),
      value("cpu", one_of(targets), renderer.target, "Force an instruction set"),
  };
}

}  // namespace

void Flag::take(const std::string& value) const {
  try {
    if (is_switch() && !value.empty()) throw std::invalid_argument{"it takes no value"};
    parse(value);
  } catch (const std::invalid_argument& error) {
    throw sl::Error{"--" + name + ": " + error.what()};
  }
}

std::vector<Flag> flag_table(Options& options) {
  std::vector<Flag> table;
  const auto add = [&](const char* heading, std::vector<Flag> flags, bool is_of_view = true) {
    for (Flag& flag : flags)
      table.emplace_back(is_of_view ? std::move(flag) : for_command(std::move(flag))).heading =
          heading;
  };
  viewer::Settings& settings = options.settings;
  add("Instead of a window", output_flags(options), false);
  add("Picture", picture_flags(options));
  add("Camera, in the model's units; fitted to it by default", camera_flags(settings));
  add("Lights", lighting_flags(settings));
  add("Override every material", material_flags(settings.material));
  add("Model", model_flags(settings));
  add("Study a pixel, or check your own renderer", study_flags(options), false);
  add("Classroom", classroom_flags(settings));
  add("Renderer", renderer_flags(settings.renderer));
  return table;
}

}  // namespace command
