#include "io/models.hpp"

using namespace test;

namespace {

const std::string clean = obj_vertices + obj_faces;
const std::string textured_quad =
    "mtllib quad.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl "
    "paint\nf 1/1 2/2 3/3 4/4\n";

}  // namespace

TEST_CASE_FIXTURE(Workshop, "an OBJ gives its geometry, two-sided, with its polygons whole") {
  const sl::Model model = load("a.obj", clean);
  REQUIRE(model.parts().size() == 1);
  CHECK(model.parts()[0].mesh.triangle_count() == 4);
  CHECK(model.parts()[0].material.two_sided);
  CHECK(model.bounds().upper == glm::vec3{2.5f, 1, 1.5f});
  CHECK(model.warnings().empty());
  CHECK(load("b.obj", textured_quad).parts()[0].mesh.polygon_count() == 1);
}

TEST_CASE_FIXTURE(Workshop, "an OBJ looks the same however it is spelled") {
  const sl::Framebuffer expected = picture("clean.obj", clean);
  std::vector<std::string> texts = spellings_of(clean);
  texts.insert(texts.end(), {
                                "# from C:\\work\\\n" + clean,
                                replaced(clean, "\n", " # a note\n"),
                                replaced(clean, "\n", "#note\n"),
                                replaced(clean, "f 1 ", "f 1 \\\r\n "),
                                replaced(replaced(clean, "v", "V"), "f", "F"),
                                replaced(clean, "0.75 0.5 1.5", "0.75, 0.5, 1.5"),
                                replaced(clean, "2.5 0 0", "5 0 0 2"),
                                replaced(clean, "f 3 1 4", "f -2 -4 -1"),
                                replaced(clean, "f 3 1 4", "f 3/7/2 1/8/2 4/9/2"),
                                obj_faces + obj_vertices,
                                clean + "v 1.#QNAN -nan(ind) inf\nf 1 2 5\n",
                                "o\ng\nusemtl\ns off\nfree text\n" + clean + "\x1A",
                            });
  for (const std::string& text : texts)
    CHECK_MESSAGE(difference(picture("messy.OBJ", text), expected) == 0, text);
}

TEST_CASE_FIXTURE(Workshop, "vertex colours may be 0 to 1 or 0 to 255, with or without alpha") {
  for (const char* color :
       {" 0.2 0.6 1\n", " 51 153 255\n", " 0.2 0.6 1 1\n", " 51 153 255 255\n"}) {
    CHECK(rgb(colors_of(load("a.obj", replaced(obj_vertices, "\n", color) + obj_faces))
                  .pixel(14, 26)) == glm::ivec3{51, 153, 255});
  }
}

TEST_CASE_FIXTURE(Workshop, "coordinates in the millions keep their detail") {
  const sl::Model model =
      load("map.obj", "v 5000000.01 0 0\nv 5000000.03 0 0\nv 5000000.01 0.02 0\nf 1 2 3\n");
  CHECK(model.parts()[0].mesh.bounds().half_size().x == doctest::Approx(0.01));
  CHECK(model.bounds().center().x == 5000000);
}

TEST_CASE_FIXTURE(Workshop, "a model too vast for any camera is refused") {
  CHECK(contains(refusal("a.obj", replaced(obj_vertices, "2.5", "3e38") + obj_faces),
                 "largest coordinate"));
}

TEST_CASE_FIXTURE(Workshop, "a line with one end is left out, and the rest loads") {
  const sl::Model model = load("a.obj", obj_vertices + "l 1\n" + obj_faces);
  CHECK(model.parts().size() == 1);
  CHECK(warns_of(model, "too few corners"));
}

TEST_CASE_FIXTURE(Workshop, "points and lines are drawn") {
  CHECK(48 * 48 - count(picture("cloud.obj", obj_vertices), black) == 16);
  CHECK(48 * 48 - count(picture("path.obj", obj_vertices + "l 1 2 3\n"), black) > 40);
}

TEST_CASE_FIXTURE(Workshop, "a broken OBJ is refused with the cause") {
  CHECK(contains(refusal("a.obj", ""), "empty"));
  CHECK(contains(refusal("a.obj", "\n<!DOCTYPE html><html></html>"), "web page"));
  CHECK(contains(refusal("a.obj", "just some words\n"), "no vertices"));
  CHECK(contains(refusal("a.obj", clean + "f 1 2 77\n"), "vertex 77"));
  CHECK(contains(refusal("a.obj", clean + "f 0 1 2\n"), "line 9"));
  CHECK(contains(refusal("a.obj", clean + "v 1 2"), "line 9"));
  CHECK(contains(refusal("a.obj", "v 1 two 3\n"), "'two'"));
  CHECK(contains(error_from([&] { return sl::load_model(folder / "absent.obj"); }), "absent.obj"));
}

TEST_CASE_FIXTURE(Workshop, "a texture shows upright however its material is spelled") {
  write_image("art/Four Colours.png", {red, green, blue, white});
  const std::string map = "map_Kd art/Four Colours.png\n";
  const std::string material = "newmtl paint\nKd 1 1 1\n" + map;
  for (const std::string& text :
       {material, as_utf16(material), "  " + replaced(material, "\n", " \r\n\t"), map + material,
        "newmtl paint\n" + map, "newmtl paint\nKd 0 0 0\n" + map, "NEWMTL Paint\nKD 0.8\n" + map,
        material + "d 1\nTr 1\n", material + "Tr 1\nKa 1 1 1\n",
        replaced(material, "art/", "-s 1 1 -bm 2 -clamp off art\\"),
        replaced(material, "art/Four ", "ART/four%20"), replaced(material, "art/", "//art/"),
        replaced(material, "art/", R"(D:\old\art\)"),
        replaced(material, "art/Four Colours.png", "\"./art/Four Colours.png\""),
        replaced(material, ".png", ".dds")}) {
    INFO(text);
    folder.write("quad.mtl", text);
    check_upright(colors_of(load("quad.obj", textured_quad)));
  }
  folder.write("my things.mtl", material);
  for (const char* name :
       {"my things.mtl ", "\"MY THINGS.MTL\"", ".\\my things.mtl", "none.mtl quad.mtl"}) {
    check_upright(colors_of(load("other.obj", replaced(textured_quad, "quad.mtl", name))));
  }
  folder.write("quad.mtl", replaced(material, "art/", "-o 0.5 0.5 art/"));
  CHECK(colors_of(load("quad.obj", textured_quad)).pixel(36, 36) == red);
}

TEST_CASE_FIXTURE(Workshop, "what is missing or guessed is a warning, and the model still shows") {
  const auto shows_and_warns_of = [&](const std::string& part) {
    const sl::Model model = load("quad.obj", textured_quad);
    return rgb(colors_of(model).pixel(12, 12)).r > 100 && warns_of(model, part);
  };
  CHECK(shows_and_warns_of("quad.mtl"));
  folder.write("quad.mtl", "newmtl paint\nKd 0 0 0\nmap_Kd lost.png\n");
  CHECK(shows_and_warns_of("lost.png"));
  folder.write("lost.png", "not an image");
  CHECK(shows_and_warns_of("lost.png"));
  write_image("textures/moved.png", {red, red, red, red});
  folder.write("quad.mtl", "newmtl paint\nmap_Kd moved.png\n");
  CHECK(shows_and_warns_of("textures"));
  folder.write("quad.mtl", "newmtl paint\nKd 1 1 1\nd 0\n");
  CHECK(shows_and_warns_of("transparent"));
}

TEST_CASE_FIXTURE(Workshop,
                  "a level map_Bump changes nothing, whether it holds heights or normals") {
  folder.write("quad.mtl", "newmtl paint\nKd 0.5 0.6 0.7\n");
  const sl::Framebuffer expected = picture("quad.obj", textured_quad);
  folder.write("quad.mtl", "newmtl paint\nKd 0.5 0.6 0.7\nmap_Bump level.png\n");
  for (const sl::Pixel level : {0xFF8080FFU, 0xFF808080U}) {
    write_image("level.png", {level, level, level, level});
    const sl::Model model = load("quad.obj", textured_quad);
    CHECK(bool{model.parts()[0].material.normal_map} == (level == 0xFF8080FF));
    CHECK(difference(picture_of(model), expected) == 0);
  }
}

TEST_CASE_FIXTURE(Workshop, "the up axis can be chosen") {
  const std::filesystem::path path = folder.write("a.obj", clean);
  CHECK(sl::load_model(path, {.up = sl::UpAxis::z}).bounds().upper.y == 1.5f);
  CHECK(sl::load_model(path, {.up = sl::UpAxis::x}).bounds().upper.y == 2.5f);
  CHECK(sl::load_model(path, {.up = sl::UpAxis::minus_z}).bounds().lower.y == -1.5f);
}
