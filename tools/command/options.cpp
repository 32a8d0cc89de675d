#include "options.hpp"

#include <CLI/CLI.hpp>
#include <iostream>
#include <limits>

#include "flag_values.hpp"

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

  template <class Value, class Target>
  void choice(Text names, Text help, Target& target,
              std::vector<std::pair<std::string, Value>> choices) {
    std::string shape;
    for (const auto& entry : choices) shape += (shape.empty() ? "" : "|") + entry.first;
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
  flags.toggle("--stats", "Print the frame's counts as JSON", options.stats);
  flags.value("--bench", "N", "Time N frames of one turn about the target; print JSON",
              [&](Text text) { options.bench_frames = parse_integer(text, 1, 1000000); });
}

void add_picture_flags(Flags flags, viewer::Settings& settings) {
  sl::Scene& scene = settings.scene;
  flags.value("--size", "WxH", "Of the picture or the window (1280x720)", [&](Text text) {
    settings.size = parse_pair(CLI::detail::to_lower(text), 'x', 1, sl::max_image_size);
  });
  flags.choice<sl::Shading>("--mode", "The shading (phong)", scene.shading,
                            {{"wireframe", sl::Shading::wireframe},
                             {"flat", sl::Shading::flat},
                             {"gouraud", sl::Shading::gouraud},
                             {"phong", sl::Shading::phong}});
  flags.value("--background", "R,G,B[,A]", "A PNG has alpha when A is below 1", [&](Text text) {
    const std::vector<float> numbers = parse_numbers(text, 3, 4);
    scene.background = parse_color(numbers.size() == 4 ? text.substr(0, text.rfind(',')) : text);
    scene.background_alpha =
        numbers.size() == 4 ? parse_number(text.substr(text.rfind(',') + 1), 0, 1) : 1;
  });
  flags.value("--supersample", "N", "Anti-alias with N x N samples a pixel, 1 to 4",
              [&](Text text) { scene.supersampling = parse_integer(text, 1, 4); });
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
  flags.choice<sl::Highlight>(
      "--highlight", "N.H or R.V (halfway)", settings.scene.highlight,
      {{"halfway", sl::Highlight::halfway}, {"reflection", sl::Highlight::reflection}});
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
  flags.choice<bool>("--cull", "Which faces to leave out", material.two_sided,
                     {{"back", false}, {"none", true}});
  flags.choice<sl::Filter>("--filter", "How to sample textures", material.filter,
                           {{"nearest", sl::Filter::nearest},
                            {"bilinear", sl::Filter::bilinear},
                            {"trilinear", sl::Filter::trilinear}});
}

void add_model_flags(Flags flags, sl::LoadOptions& load) {
  using sl::UpAxis, sl::Normals;
  flags.choice<UpAxis>("--up", "The axis that points up in the file", load.up,
                       {{"x", UpAxis::x},
                        {"y", UpAxis::y},
                        {"z", UpAxis::z},
                        {"-x", UpAxis::minus_x},
                        {"-y", UpAxis::minus_y},
                        {"-z", UpAxis::minus_z}});
  flags.choice<Normals>("--normals", "The file's, or averages weighted by angle or equally",
                        load.mesh.normals,
                        {{"file", Normals::given},
                         {"angle", Normals::angle_weighted},
                         {"equal", Normals::equal_weighted}});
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
  flags.choice<sl::CpuTarget>("--cpu", "Force an instruction set", renderer.target, targets);
}

/// Flags can be fine alone and senseless together. The renderer knows; ask it before any file is
/// read.
void check_together(const viewer::Settings& settings) {
  sl::Scene scene = settings.scene;
  scene.camera.near_plane = settings.camera.near_plane.value_or(1e-29f);
  sl::Framebuffer strip{std::max(settings.size.x, settings.size.y), 1};
  sl::Renderer{{.driver = sl::Driver::stepwise}}.render(scene, strip);
}

int bad_usage(const char* message) {
  std::cerr << "scanlight: " << viewer::printable(message) << "\nTry 'scanlight --help'.\n";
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
      "usage.");
  std::string model;
  app.add_option("MODEL", model, "glTF, OBJ, FBX, STL, PLY and more; without one, a built-in scene")
      ->type_name("");
  add_output_flags({app, "Instead of a window"}, options);
  add_picture_flags({app, "Picture"}, settings);
  add_camera_flags({app, "Camera, in the model's units; fitted to it by default"}, settings);
  add_light_flags({app, "Lights"}, settings);
  add_material_flags({app, "Override every material"}, settings.material);
  add_model_flags({app, "Model"}, settings.load);
  add_renderer_flags({app, "Renderer"}, settings.renderer);

  try {
    app.parse(argc, argv);
    if (app.count("MODEL") > 0 && model.empty()) return bad_usage("the model's name is empty");
    settings.model = model;
    check_together(settings);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const std::runtime_error& error) {
    return bad_usage(error.what());
  }
  return options;
}

}  // namespace command
