#include "io/models.hpp"

using namespace test;

namespace {

const std::string ply_header =
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float "
    "z\n"
    "element face 4\nproperty list uchar int vertex_indices\nend_header\n";
const std::string ply = ply_header + corner_lines + face_lines;
const std::string off = "OFF\n4 4 0\n" + corner_lines + face_lines;

std::string binary_ply(bool big_endian) {
  std::string bytes =
      replaced(ply_header, "ascii", big_endian ? "binary_big_endian" : "binary_little_endian");
  const auto add_words = [&](std::string words) {
    for (auto word = words.begin(); big_endian && word != words.end(); word += 4)
      std::reverse(word, word + 4);
    bytes += words;
  };
  add_words(bytes_of(tetrahedron_corners));
  for (const glm::ivec3 face : tetrahedron_faces) {
    bytes += '\3';
    add_words(bytes_of(std::vector{face}));
  }
  return bytes;
}

std::string text_stl() {
  std::ostringstream text;
  text << "solid part\n";
  for (const glm::ivec3 face : tetrahedron_faces) {
    text << "facet normal 0 0 0\nouter loop\n";
    for (int i = 0; i < 3; ++i) {
      const glm::vec3 corner = tetrahedron_corners[face[i]];
      text << "vertex " << corner.x << ' ' << corner.y << ' ' << corner.z << '\n';
    }
    text << "endloop\nendfacet\n";
  }
  return text.str() + "endsolid part\n";
}

std::string binary_stl(std::string header) {
  header.resize(80, ' ');
  header += bytes_of(std::vector{4});
  for (const glm::ivec3 face : tetrahedron_faces) {
    header += bytes_of(std::vector{glm::vec3{1, 0, 0}, tetrahedron_corners[face.x],
                                   tetrahedron_corners[face.y], tetrahedron_corners[face.z]});
    header.append(2, '\0');
  }
  return header;
}

}  // namespace

TEST_CASE_FIXTURE(Workshop, "PLY, OFF and STL look like the OBJ, however they are spelled") {
  const sl::Framebuffer expected = picture("a.obj", obj_vertices + obj_faces);
  const auto check = [&](const std::string& name, const std::vector<std::string>& files) {
    for (const std::string& bytes : files)
      CHECK_MESSAGE(difference(picture(name, bytes), expected) == 0, name, ": ", bytes);
  };
  check("a.ply", spellings_of(ply));
  check("a.ply", {binary_ply(false), binary_ply(true), binary_ply(false) + "\n",
                  replaced(binary_ply(false), std::string{"header\n\0", 8},
                           "header\n\n"),  // the data starts with a line feed
                  replaced(ply, "float y\n", "float32 Y\ncomment in metres\nobj_info a\n"),
                  replaced(ply, "element vertex", "comment from D:\\scans\\\nelement vertex"),
                  replaced(ply, "end_header", "element edge 0\nEND_HEADER")});
  check("a.off", spellings_of(off));
  check("a.off", {replaced(off, "OFF\n", "OFF"), replaced(off, "OFF\n", "# made by hand\noff "),
                  replaced(off, "OFF\n", ""), replaced(off, "\n", " # note\n")});
  check("a.stl", spellings_of(text_stl()));
  check("a.stl", {binary_stl("part"), binary_stl("solid part"), binary_stl("solid part") + "\r\n",
                  replaced(text_stl(), "\n", " "),
                  replaced(replaced(text_stl(), "vertex", "VERTEX"), "solid", "SOLID")});
}

TEST_CASE_FIXTURE(Workshop, "faces can have colours in PLY and OFF") {
  const std::string faces = replaced(face_lines, "\n", " 51 153 255\n");
  const std::string properties =
      "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header";
  CHECK(colors_of(
            load("a.ply", replaced(ply_header, "end_header", properties) + corner_lines + faces))
            .pixel(14, 26) == 0xFF3399FF);
  CHECK(colors_of(load("a.off", "OFF\n4 5 0\n" + corner_lines + "1 3 9 9 9\n" + faces))
            .pixel(14, 26) == 0xFF3399FF);
  CHECK(colors_of(load("a.off", "OFF\n4 4 0\n" + corner_lines + faces)).pixel(14, 26) ==
        0xFF3399FF);
}

TEST_CASE_FIXTURE(Workshop, "a PLY without faces is a point cloud") {
  CHECK(48 * 48 - count(picture("a.ply", replaced(ply_header, "face 4", "face 0") + corner_lines),
                        black) ==
        16);
}

TEST_CASE_FIXTURE(Workshop, "counts and indices that the file can't back are refused") {
  CHECK(contains(refusal("a.ply", replaced(ply, "vertex 4", "vertex 2000000000")), "2000000000"));
  CHECK(contains(refusal("a.off", replaced(off, "4 4 0", "4 2000000000 0")), "2000000000"));
  CHECK(contains(refusal("a.ply", replaced(ply, "3 2 0 3", "3 2 0 4")), "vertex 4"));
  CHECK(contains(refusal("a.off", replaced(off, "3 2 0 3", "3 2 -1 3")), "vertex -1"));
}

TEST_CASE_FIXTURE(Workshop, "a PLY's lists may come in any order, but must include the corners") {
  const std::string textured =
      replaced(ply_header, "property list", "property list uchar float texcoord\nproperty list") +
      corner_lines + replaced("\n" + face_lines, "\n3", "\n2 0 1 3");
  CHECK(load("a.ply", textured).parts()[0].mesh.triangle_count() == 4);
  CHECK(
      contains(refusal("a.ply", replaced(textured, "vertex_indices", "other")), "vertex_indices"));
  CHECK(contains(refusal("a.ply", replaced(ply, "element face", "element tristrips")), "strips"));
  CHECK(contains(refusal("a.ply", replaced(ply, "float x", "float w")), "no x"));
  CHECK(
      contains(refusal("a.ply", replaced(ply, "element face", "element vertex")), "two 'vertex'"));
}

TEST_CASE_FIXTURE(Workshop, "a line that a terminal has coloured is refused, not dropped") {
  CHECK(
      contains(refusal("a.ply", replaced(ply, "element face", "\x1B[32melement face")), "line 7"));
  CHECK(contains(refusal("a.obj", "\x1B[1m" + obj_vertices + obj_faces), "colour codes"));
}

TEST_CASE_FIXTURE(Workshop, "a file cut short anywhere is refused") {
  for (const auto& [name, bytes] : {std::pair{"a.ply", ply},
                                    {"b.ply", binary_ply(false)},
                                    {"a.off", off},
                                    {"a.stl", binary_stl("solid")}}) {
    for (std::size_t size = 0; size + 1 < bytes.size(); ++size)
      refusal(name, bytes.substr(0, size));
  }
  CHECK(contains(refusal("a.stl", text_stl().substr(0, 150)), "cut short"));
}

TEST_CASE_FIXTURE(Workshop, "images are saved and read back") {
  sl::Framebuffer image{2, 2};
  std::copy_n(std::array<sl::Pixel, 4>{red, red, blue, 0x80008000}.begin(), 4,
              image.pixels().begin());
  sl::save_image(image, folder / "a.png");
  CHECK(sl::load_image(folder / "a.png") == image);
  CHECK(sl::load_texture(folder / "a.png").texel(1, 1) ==
        0x8000FF00);  // the file's alpha is straight
  sl::save_image(image, folder / "a.PPM");
  CHECK(folder.read("a.PPM") == std::string{"P6\n2 2\n255\n\xFF\0\0\xFF\0\0\0\0\xFF\0\x80\0", 23});

  CHECK(contains(error_from([&] { sl::save_image(image, folder / "no/such.png"); }), "such.png"));
  CHECK(contains(error_from([&] { sl::save_image(image, folder.write("model.obj", "precious")); }),
                 ".png or .ppm"));
  CHECK(folder.read("model.obj") == "precious");
}

TEST_CASE_FIXTURE(Workshop, "an image cut short is refused, not filled in") {
  using namespace std::string_literals;
  const std::string texels(std::size_t{16} * 16 * 3, '\xFF');
  const std::string tga = "\0\0\2\0\0\0\0\0\0\0\0\0\20\0\20\0\30\0"s + texels;
  // Its rows are as long as the buffer that stb_image reads ahead into.
  const std::string grey_tga = "\0\0\3\0\0\0\0\0\0\0\0\0\200\0\2\0\10\0"s + texels.substr(0, 256);
  const std::string bmp =
      "BM" + bytes_of(std::vector{822, 0, 54, 40, 16, 16, 24 << 16 | 1, 0, 0, 0, 0, 0, 0}) + texels;
  write_image("a.png", {white, white, white, white});
  const std::string png = folder.read("a.png");
  for (const std::string& bytes : {tga, grey_tga, bmp, "P6 16 16 255\n" + texels, png}) {
    const std::string whole = bytes == png ? png.substr(0, png.size() - 4) : bytes;
    CHECK(count(sl::load_image(folder.write("whole", whole)), white) == 256);
    const std::size_t spare = bytes == png ? 16 : 0;  // checksums, and the chunk that ends it
    for (std::size_t size = 0; size + spare < bytes.size(); size += 7)
      CHECK_THROWS_AS(static_cast<void>(sl::load_image(folder.write("cut", bytes.substr(0, size)))),
                      sl::Error);
  }
}
