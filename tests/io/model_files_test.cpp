#include <set>

#include "io/models.hpp"

using namespace test;

namespace {

using Paths = std::set<std::filesystem::path>;

Paths as_set(const std::vector<std::filesystem::path>& paths) {
  return {paths.begin(), paths.end()};
}

}  // namespace

TEST_CASE_FIXTURE(Workshop, "a model lists the files that it names, drawn or not") {
  for (const char* name : {"maps/Wood.png", "ambient.png", "spare.png", "unrelated.png"})
    write_image(name, {red, red, red, red});
  folder.write("a.mtl",
               "newmtl used\nmap_Kd C:\\art\\wood.png\nmap_Ka -s 2 2 ambient.png\nmap_Ks gone.png\n"
               "newmtl spare\nmap_Kd spare.png\n");
  const sl::ModelFiles files =
      load("a.obj", "mtllib a.mtl\nusemtl used\n" + obj_vertices + obj_faces).files();
  // Where letter case doesn't matter, the name is kept as the model spells it.
  const char* wood =
      std::filesystem::exists(folder / "maps/wood.png") ? "maps/wood.png" : "maps/Wood.png";
  CHECK(as_set(files.found) == Paths{folder / "a.obj", folder / "a.mtl", folder / wood,
                                     folder / "ambient.png", folder / "spare.png"});
  CHECK(files.found.size() == 5);
  CHECK(as_set(files.missing).contains(folder / "gone.png"));
  for (const std::filesystem::path& path : files.missing)
    CHECK_FALSE(std::filesystem::exists(path));
}

TEST_CASE_FIXTURE(Workshop, "missing textures in a crowded folder are only warnings") {
  // Listing the folder again for each name would take minutes, and the child would be stopped.
  for (int i = 0; i < 5000; ++i) folder.write(std::to_string(i) + ".txt", "");
  std::string library, model = "mtllib a.mtl\n" + obj_vertices;
  for (int i = 0; i < 90; ++i) {
    const std::string name = "m" + std::to_string(i);
    library.append("newmtl ").append(name).append("\nmap_Kd C:\\my\\art\\").append(name) +=
        ".png\n";
    model.append("usemtl ").append(name) += "\nf 1 2 3\n";
  }
  folder.write("a.mtl", library);
  const sl::Model loaded = sl::load_model(folder.write("a.obj", model), {.try_in_child = true});
  CHECK(loaded.warnings().size() == 90);
  CHECK(warns_of(loaded, "m89.png' is missing"));
}
