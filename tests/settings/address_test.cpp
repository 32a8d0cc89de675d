#include "settings/address.hpp"

#include "support/files.hpp"
#include "support/pictures.hpp"

using namespace test;
using command::Argument;

namespace {

const std::vector<std::filesystem::path> samples{"/assets/models/crate.obj"};

viewer::AddressedView view_at(const std::vector<Argument>& address) {
  return viewer::view_at(address, samples);
}

}  // namespace

TEST_CASE("an address gives back the view that it was made from") {
  viewer::Settings settings;
  settings.model = samples[0];
  settings.scene.shading = sl::Shading::gouraud;
  settings.shadows = settings.side_by_side = true;
  const sl::Camera camera{.position = {1.1f, 1.0f / 3, -7e-5f}, .target = {0, 0.25f, 0}};
  const auto [again, problems] = view_at(viewer::address_of(settings, camera, samples));
  CHECK(problems.empty());
  CHECK(again.model == samples[0]);
  CHECK(again.scene.shading == sl::Shading::gouraud);
  CHECK((again.shadows && again.side_by_side));
  CHECK(again.camera.eye == camera.position);
  CHECK(again.camera.target == camera.target);
}

TEST_CASE("an address tells nothing of the user's own model") {
  viewer::Settings settings;
  settings.model = "/opened/0/secret.glb";
  settings.clip = "secret walk";
  settings.scene.shading = sl::Shading::flat;
  CHECK(viewer::address_of(settings, {.position = {1, 2, 3}}, samples) ==
        std::vector<Argument>{{"mode", "flat"}});
}

TEST_CASE("a wrong part of an address is named, and spoils none of the others") {
  const std::vector<std::pair<Argument, std::string>> wrong{
      {{"fov", "400"}, "--fov"},
      {{"colour", "red"}, "no flag --colour"},
      {{"output", "a.png"}, "only for the command"},
      {{"shadows", "maybe"}, "takes no value"},
      {{"model", "../../etc/passwd"}, "which are: crate.obj"},
      {{"model", "/assets/models/crate.obj"}, "which are: crate.obj"},
      {{"light", "directional dir=0,0,0"}, "direction"}};
  for (const auto& row : wrong) {
    INFO(row.second);
    const viewer::AddressedView view = view_at({{"mode", "flat"}, row.first, {"edges"}});
    REQUIRE(view.problems.size() == 1);
    CHECK(contains(view.problems[0], row.second));
    CHECK(view.settings.scene.shading == sl::Shading::flat);
    CHECK(view.settings.scene.wireframe.over_shading);
    CHECK(view.settings.model.empty());
  }
}

TEST_CASE("what hosts add to an address is no mistake, but an endless one is") {
  CHECK(view_at({{"v", "1732313"}, {"utm_source", "mail"}, {"fbclid", "x"}}).problems.empty());
  CHECK(contains(view_at(std::vector<Argument>(101, {"edges"})).problems.at(0), "limit of 100"));
}
