#include "settings/flags.hpp"

#include "command/shell.hpp"
#include "settings/arguments.hpp"
#include "settings/command_line.hpp"

using namespace test;
using command::Argument;

namespace {

/// Every flag, in the table's order, with a value that is not its default and is written in full.
std::vector<Argument> every_flag() {
  return {{"output", "out.ppm"},
          {"frames", "12"},
          {"stats"},
          {"bench", "1000000"},
          {"size", "64x48"},
          {"mode", "flat"},
          {"side-by-side"},
          {"background", "0.1,0.2,0.3,0.5"},
          {"supersample", "3"},
          {"shadows"},
          {"linear-light"},
          {"hide-lines"},
          {"diagonals"},
          {"edges"},
          {"eye", "1.0000001,-2,3e+10"},
          {"target", "0,0.5,0"},
          {"fov", "30"},
          {"ortho", "7"},
          {"near", "0.25"},
          {"far", "90"},
          {"ambient", "2,0,1"},
          {"light", "directional dir=1,-1,0 color=1,0.5,2 space=camera"},
          {"light", "point at=1,2,3 attenuation=0,0,1 color=1,1,1"},
          {"light", "spot at=0,9,0 attenuation=1,0,0 dir=0,-1,0 angle=15 soft=3 color=1,1,1"},
          {"highlight", "reflection"},
          {"diffuse", "1,0,0"},
          {"specular", "0,1,0"},
          {"shininess", "8"},
          {"opacity", "0.75"},
          {"cull", "back"},
          {"filter", "nearest-mip"},
          {"clip", "it's a run"},
          {"time", "1.5"},
          {"up", "-z"},
          {"normals", "equal"},
          {"crease", "20"},
          {"explain", "3,4"},
          {"json"},
          {"break-at", "5,6"},
          {"compare", "mine.png"},
          {"tolerance", "9"},
          {"allow", "0.5"},
          {"difference", "wrong.png"},
          {"view", "mip"},
          {"term", "diffuse"},
          {"show-normals", "face"},
          {"hidden", "painter"},
          {"affine"},
          {"threads", "5"},
          {"stepwise"},
          {"cpu", "scalar"}};
}

std::string error_for(const std::vector<Argument>& arguments) {
  return error_from([&] { return command::parse_arguments(arguments); });
}

}  // namespace

template <>
struct doctest::StringMaker<Argument> {
  static String convert(const Argument& argument) {
    return (argument.name + '=' + argument.value).c_str();
  }
};

TEST_CASE("every row of the table of flags prints what it parsed") {
  const std::vector<Argument> given = every_flag();
  command::Options options;
  for (const command::Flag& flag : command::flag_table(options)) {
    const auto is_named = [&](const Argument& argument) { return argument.name == flag.name; };
    CHECK_MESSAGE(std::any_of(given.begin(), given.end(), is_named), "no example of ", flag.name);
  }
  const std::vector<Argument> printed = command::arguments_of(command::parse_arguments(given));
  REQUIRE(printed.size() == given.size());
  for (std::size_t i = 0; i < given.size(); ++i) CHECK(printed[i] == given[i]);

  CHECK(command::arguments_of({}).empty());
  const std::vector<Argument> like_defaults{{"size", "1280x720"}, {"light", "none"}};
  CHECK(command::arguments_of(command::parse_arguments(like_defaults)) == like_defaults);
}

TEST_CASE("each flag alone sets nothing but itself and what it is documented to imply") {
  for (const Argument& argument : every_flag()) {
    command::Options options;
    for (const command::Flag& flag : command::flag_table(options)) {
      if (flag.name == argument.name) flag.take(argument.value);
    }
    std::vector<Argument> expected{argument};
    if (argument.name == "time") expected.insert(expected.begin(), {"clip", "0"});
    if (argument.name == "crease") expected.insert(expected.begin(), {"normals", "angle"});
    CHECK_MESSAGE(command::arguments_of(options) == expected, argument.name);
  }
}

TEST_CASE("flags take effect in the table's order, and the last of a name counts") {
  const std::vector<Argument> given{
      {"crease", "10"}, {"normals", "file"}, {"filter", "nearest"}, {"filter", "Nearest-Mip"}};
  const viewer::Settings settings = command::parse_arguments(given).settings;
  CHECK(settings.load.mesh.normals == sl::Normals::angle_weighted);
  CHECK(settings.material.filter == sl::Filter::nearest_mip);
  CHECK(viewer::status_line_flags(settings) == " --normals=angle --crease=10");
}

TEST_CASE("a bad argument is refused by name") {
  CHECK(error_for({{"colour", "red"}}) == "there is no flag --colour");
  CHECK(error_for({{"shadows", "no"}}) == "--shadows: it takes no value");
  CHECK(error_for({{"cull", "front"}}) == "--cull: 'front' is not one of back|none");
  CHECK(error_for({{"frames", "3"}}) == "--frames needs --output to name the files");
}

TEST_CASE_FIXTURE(Shell, "a view's command line draws that view, through a shell") {
  write_flag();
  const std::vector<Argument> given{{"size", "40x30"},
                                    {"mode", "gouraud"},
                                    {"fov", "70"},
                                    {"light", "point at=1,1,1 color=1,0.5,1"},
                                    {"edges"}};
  viewer::Settings settings = command::parse_arguments(given).settings;
  settings.model = folder / "it's a flag.obj";
  std::filesystem::rename(folder / "flag.obj", settings.model);
  settings.seconds = 2;  // left over from a model that had a clip
  sl::Scene scene = viewer::make_scene(settings, sl::load_model(settings.model));
  sl::orbit(scene.camera, -33, 7);
  CHECK(picture(viewer::arguments_for(settings, scene.camera)) == render(scene, 40, 30));
}

TEST_CASE("docs/command.md names every flag") {
  std::ostringstream page;
  page << std::ifstream{SCANLIGHT_SOURCE_DIR "/docs/command.md"}.rdbuf();
  command::Options options;
  for (const command::Flag& flag : command::flag_table(options)) {
    const std::string form = flag.is_switch() ? "`" : "=";
    CHECK_MESSAGE(contains(page.str(), "`--" + flag.name + form), flag.name);
  }
}
