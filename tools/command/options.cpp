#include "options.hpp"

#include <CLI/CLI.hpp>
#include <iostream>
#include <limits>

#include "flag_values.hpp"
#include "viewer/names.hpp"

namespace command {
namespace {

namespace sl = scanlight;
using Text = const std::string&;

constexpr float largest = std::numeric_limits<float>::max();

/// Declares flags under one heading of the help.
class Flags {
 public:
  Flags(CLI::App& app, std::string heading) : app_{app}, heading_{std::move(heading)} {}

  /// A flag that is given twice takes effect twice, so the last one counts.
  void value(Text names, Text shape, Text help, const std::function<void(Text)>& take) {
    const auto take_each = [=](const std::vector<std::string>& values) {
      try {
        for (Text text : values) take(text);
      } catch (const std::invalid_argument& error) {
        throw CLI::ValidationError{names.substr(names.find("--")), error.what()};
      }
      return true;
    };
    app_.add_option(names, take_each, help)
        ->type_name(shape)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->group(heading_);
  }

  template <class Choices, class Target>
  void choice(Text names, Text help, Target& target, const Choices& choices) {
    std::string shape;
    for (const auto& entry : choices) shape.append(shape.empty() ? "" : "|").append(entry.first);
    value(names, shape, help, [=, &target](Text text) {
      for (const auto& [name, meaning] : choices) {
        if (name != CLI::detail::to_lower(text)) continue;
        target = meaning;
        return;
      }
      throw std::invalid_argument{"'" + text + "' is not one of " + shape};
    });
  }

  void toggle(Text names, Text help, bool& target) {
    app_.add_flag(names, target, help)->group(heading_);
  }
  void toggle(Text names, Text help, const std::function<void()>& act) {
    app_.add_flag_callback(names, act, help)->group(heading_);
  }

 private:
  CLI::App& app_;
  std::string heading_;
};

std::filesystem::path image_path(Text text) {
  const std::filesystem::path path{text};
  const std::string extension = CLI::detail::to_lower(path.extension().string());
  if (text.empty() || (!extension.empty() && extension != ".png" && extension != ".ppm"))
    throw std::invalid_argument{"'" + text + "' must end in .png or .ppm"};
  return path;
}

void add_output_flags(Flags flags, Options& options) {
  flags.value("-o,--output", "FILE", "Write a .png or .ppm",
              [&](Text text) { options.output = image_path(text); });
  flags.value("--frames", "N", "Write one turn about the target as FILE-0001.png and so on",
              [&](Text text) { options.frames = parse_integer(text, 1, 9999); });
  flags.toggle("--stats", "Print the frame's counts as JSON", options.stats);
  flags.value("--bench", "N", "Time N frames of one turn about the target; print JSON",
              [&](Text text) { options.bench_frames = parse_integer(text, 1, 1000000); });
}

void add_study_flags(Flags flags, Options& options) {
  const auto pixel = [](Text text) { return parse_pair(text, ',', 0, sl::max_image_size - 1); };
  flags.value("--explain", "X,Y", "Tell one pixel's story",
              [=, &options](Text text) { options.explain = pixel(text); });
  flags.toggle("--json", "Tell it as JSON", options.json);
  flags.value("--break-at", "X,Y", "Stop an attached debugger where that pixel is shaded",
              [=, &options](Text text) { options.break_at = pixel(text); });
  flags.value("--compare", "FILE",
              "Check your own renderer's .ppm or .png; exit with 3 if it differs",
              [&](Text text) { options.compare.picture = text; });
  flags.value("--tolerance", "LEVELS", "By how much of 255 a pixel may differ (2)",
              [&](Text text) { options.compare.tolerance = parse_integer(text, 0, 255); });
  flags.value("--allow", "PERCENT", "How many pixels may differ by more (0)",
              [&](Text text) { options.compare.allowed_percent = parse_number(text, 0, 100); });
  flags.value("--difference", "FILE", "Write a picture of where they differ",
              [&](Text text) { options.compare.difference = image_path(text); });
}

void add_classroom_flags(Flags flags, viewer::Settings& settings) {
  sl::ClassroomOptions& classroom = settings.scene.classroom;
  flags.choice("--view", "Show this instead of the colour", classroom.inspect,
               viewer::inspect_names);
  flags.choice("--term", "Show one term of the lighting alone", settings.term, viewer::term_names);
  flags.choice("--show-normals", "Draw normals as lines", settings.normal_lines,
               viewer::normal_line_names);
  flags.choice("--hidden", "How hidden surfaces are removed (z-buffer)", classroom.hidden_surfaces,
               viewer::hidden_surface_names);
  flags.toggle("--affine", "Interpolate without correcting for perspective", classroom.affine);
}

void add_picture_flags(Flags flags, viewer::Settings& settings) {
  sl::Scene& scene = settings.scene;
  flags.value("--size", "WxH", "Of the picture or the window (1280x720)", [&](Text text) {
    settings.size = parse_pair(CLI::detail::to_lower(text), 'x', 1, sl::max_image_size);
  });
  flags.choice("--mode", "The shading (phong)", scene.shading, viewer::shading_names);
  flags.value("--background", "R,G,B[,A]", "A PNG has alpha when A is below 1", [&](Text text) {
    const std::vector<float> numbers = parse_numbers(text, 3, 4);
    scene.background = parse_color(numbers.size() == 4 ? text.substr(0, text.rfind(',')) : text);
    scene.background_alpha =
        numbers.size() == 4 ? parse_number(text.substr(text.rfind(',') + 1), 0, 1) : 1;
  });
  flags.value("--supersample", "N", "Anti-alias with N x N samples a pixel, 1 to 4",
              [&](Text text) { scene.supersampling = parse_integer(text, 1, 4); });
  flags.toggle("--shadows", "From directional and spot lights", settings.shadows);
  flags.toggle("--linear-light", "Light and blend in linear space", scene.linear_light);
  flags.toggle("--hide-lines", "In wireframe, hide the edges behind surfaces",
               scene.wireframe.hide_hidden_lines);
  flags.toggle("--diagonals", "Also draw the edges that cut polygons into triangles",
               scene.wireframe.diagonals);
  flags.toggle("--edges", "Draw edges over a shaded model", scene.wireframe.over_shading);
}

void add_camera_flags(Flags flags, viewer::Settings& settings) {
  sl::Camera& camera = settings.scene.camera;
  flags.value("--eye", "X,Y,Z", "Where the camera is",
              [&](Text text) { settings.camera.eye = parse_vector(text); });
  flags.value("--target", "X,Y,Z", "What it looks at",
              [&](Text text) { settings.camera.target = parse_vector(text); });
  flags.value("--fov", "DEGREES", "Vertical field of view (45)",
              [&](Text text) { camera.fov_degrees = parse_number(text, 1e-3f, 179.9f); });
  flags.value("--ortho", "HEIGHT", "Orthographic, seeing this much",
              [&](Text text) { camera.ortho_height = parse_number(text, 1e-20f, largest); });
  flags.value("--near", "D", "Draw nothing closer", [&](Text text) {
    settings.camera.near_plane = parse_number(text, -largest, largest);
  });
  flags.value("--far", "D", "Draw nothing farther",
              [&](Text text) { camera.far_plane = parse_number(text, 1e-20f, largest); });
}

void add_light_flags(Flags flags, viewer::Settings& settings) {
  flags.value("--ambient", "R,G,B", "The ambient light",
              [&](Text text) { settings.scene.ambient = parse_color(text, 1e6f); });
  flags.value("--light", "SPEC",
              "Replaces the default lights; repeat for more. One of\n"
              "'directional dir=X,Y,Z'   dir is the way the light travels\n"
              "'point at=X,Y,Z [attenuation=C,L,Q]'\n"
              "'spot at=X,Y,Z dir=X,Y,Z angle=DEGREES [soft=DEGREES] [attenuation=C,L,Q]'\n"
              "each with [color=R,G,B] [space=world|camera]; or none",
              [&](Text text) {
                if (!std::exchange(settings.own_lights, true)) settings.scene.lights.clear();
                if (text != "none") settings.scene.lights.push_back(parse_light(text));
              });
  flags.choice("--highlight", "N.H or R.V (halfway)", settings.scene.highlight,
               viewer::highlight_names);
}

void add_material_flags(Flags flags, viewer::MaterialSettings& material) {
  flags.value("--diffuse", "R,G,B", "kd and ka; textures stay",
              [&](Text text) { material.diffuse = parse_color(text); });
  flags.value("--specular", "R,G,B", "ks",
              [&](Text text) { material.specular = parse_color(text); });
  flags.value("--shininess", "N", "The highlight's exponent",
              [&](Text text) { material.shininess = parse_number(text, 0, 1e6f); });
  flags.value("--opacity", "A", "From 0 to 1",
              [&](Text text) { material.opacity = parse_number(text, 0, 1); });
  flags.choice("--cull", "Which faces to leave out", material.two_sided, viewer::cull_names);
  flags.choice("--filter", "How to sample textures", material.filter, viewer::filter_names);
}

void add_model_flags(Flags flags, viewer::Settings& settings) {
  sl::LoadOptions& load = settings.load;
  flags.value("--clip", "NAME", "An animation, by name or from 0; --stats lists them",
              [&](Text text) { settings.clip = text; });
  flags.value("--time", "SECONDS", "Into the clip, which loops", [&](Text text) {
    settings.seconds = parse_number(text, 0, 1e6f);
    settings.clip = settings.clip.value_or("0");
  });
  using sl::Normals;
  flags.choice("--up", "The axis that points up in the file", load.up, viewer::up_names);
  flags.choice("--normals", "The file's, or averages weighted by angle or equally",
               load.mesh.normals, viewer::normals_names);
  // Declared after --normals, so it takes effect after it.
  flags.value("--crease", "DEGREES", "Make normals, keeping sharper edges sharp (60)",
              [&](Text text) {
                load.mesh.crease_degrees = parse_number(text, 0, 180);
                if (load.mesh.normals == Normals::given)
                  load.mesh.normals = Normals::angle_weighted;
              });
}

void add_renderer_flags(Flags flags, sl::RendererOptions& renderer) {
  flags.value("--threads", "N", "One for each core by default",
              [&](Text text) { renderer.threads = parse_integer(text, 0, 256); });
  flags.toggle("--stepwise", "Use the plain driver: same picture, easy to debug",
               [&] { renderer.driver = sl::Driver::stepwise; });
  std::vector<std::pair<std::string, sl::CpuTarget>> targets;
  for (const sl::CpuTarget target : sl::supported_targets())
    targets.emplace_back(sl::name_of(target), target);
  flags.choice("--cpu", "Force an instruction set", renderer.target, targets);
}

/// Flags can be fine alone and senseless together. The renderer knows; ask it before any file is
/// read.
void check_together(const Options& options) {
  const viewer::Settings& settings = options.settings;
  if (options.frames > 0 && options.output.empty())
    throw sl::Error{"--frames needs --output to name the files"};
  if (options.json && !options.explain && options.compare.picture.empty())
    throw sl::Error{"--json goes with --explain or --compare"};
  for (const auto& pixel : {options.explain, options.break_at}) {
    if (pixel && glm::any(glm::greaterThanEqual(*pixel, settings.size))) {
      throw sl::Error{"the pixel is outside the picture, which is " +
                      std::to_string(settings.size.x) + "x" + std::to_string(settings.size.y)};
    }
  }

  sl::Scene scene = settings.scene;
  scene.camera.near_plane = settings.camera.near_plane.value_or(1e-29f);
  sl::Framebuffer strip{std::max(settings.size.x, settings.size.y), 1};
  sl::Renderer{{.driver = sl::Driver::stepwise}}.render(scene, strip);
}

int bad_usage(const char* message) {
  std::cerr << "scanlight: " << scanlight::printable(message) << "\nTry 'scanlight --help'.\n";
  return exit_bad_usage;
}

}  // namespace

std::variant<Options, int> parse_options(int argc, const char* const* argv) {
  Options options;
  viewer::Settings& settings = options.settings;
  CLI::App app{
      "Shows a 3D model, drawn by a software scanline rasterizer. In the window, H lists the keys.",
      "scanlight"};
  app.set_version_flag("--version", "scanlight " SCANLIGHT_VERSION);
  app.footer(
      "Colours are 0 to 1. Exit status: 0 done, 1 a file could not be read or written, 2 bad "
      "usage,\n3 --compare found a difference.");
  std::string model;
  app.add_option("MODEL", model, "glTF, OBJ, FBX, STL, PLY and more; without one, a built-in scene")
      ->type_name("");
  add_output_flags({app, "Instead of a window"}, options);
  add_picture_flags({app, "Picture"}, settings);
  add_camera_flags({app, "Camera, in the model's units; fitted to it by default"}, settings);
  add_light_flags({app, "Lights"}, settings);
  add_material_flags({app, "Override every material"}, settings.material);
  add_model_flags({app, "Model"}, settings);
  add_study_flags({app, "Study a pixel, or check your own renderer"}, options);
  add_classroom_flags({app, "Classroom"}, settings);
  add_renderer_flags({app, "Renderer"}, settings.renderer);

  try {
    app.parse(argc, argv);
    if (app.count("MODEL") > 0 && model.empty()) return bad_usage("the model's name is empty");
    settings.model = model;
    options.size_given = app.count("--size") > 0;
    check_together(options);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const std::runtime_error& error) {
    return bad_usage(error.what());
  }
  return options;
}

}  // namespace command
