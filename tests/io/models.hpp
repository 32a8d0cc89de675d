#pragma once

// One small tetrahedron in several formats, and ways to compare what is loaded.

#include <cstring>
#include <scanlight/io.hpp>

#include "support/files.hpp"
#include "support/pictures.hpp"

namespace test {

inline const std::vector<glm::vec3> tetrahedron_corners{
    {0, 0, 0}, {2.5f, 0, 0}, {0.25f, 1, 0}, {0.75f, 0.5f, 1.5f}};
inline const std::vector<glm::ivec3> tetrahedron_faces{{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}};
inline const std::string corner_lines = "0 0 0\n2.5 0 0\n0.25 1 0\n0.75 0.5 1.5\n";
inline const std::string face_lines = "3 0 2 1\n3 0 1 3\n3 1 2 3\n3 2 0 3\n";
inline const std::string obj_vertices = "v 0 0 0\nv 2.5 0 0\nv 0.25 1 0\nv 0.75 0.5 1.5\n";
inline const std::string obj_faces = "f 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n";

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  std::string bytes(values.size() * sizeof(T), '\0');
  std::memcpy(bytes.data(), values.data(), bytes.size());
  return bytes;
}

inline std::string as_utf16(const std::string& text, bool big_endian = false) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : text) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

/// The same text as editors and other systems save it.
inline std::vector<std::string> spellings_of(const std::string& text) {
  return {"\xEF\xBB\xBF" + text,
          as_utf16(text),
          as_utf16(text, true),
          replaced(text, "\n", "\r\n"),
          replaced(text, "\n", "\r"),
          " \t" + replaced(text, "\n", " \n\n  "),
          replaced(text, " ", "\t "),
          text.substr(0, text.size() - 1),
          replaced(text, ".", ","),
          replaced(text, " 0.", " +."),
          replaced(text, "2.5", "0.25D+01")};
}

inline sl::Framebuffer picture_of(const sl::Model& model) {
  sl::Scene scene;
  scene.background = sl::Color{0};
  scene.add(model);
  scene.camera = sl::fit_camera({.position = {1, 1, 2}}, scene.bounds(), 1);
  return render(scene, 48, 48);
}

/// From the front, in the surface's own colours.
inline sl::Framebuffer colors_of(const sl::Model& model) {
  sl::Scene scene = dark_scene();
  scene.ambient = sl::Color{1};
  scene.add(model);
  scene.camera = sl::fit_camera({.ortho_height = 1}, scene.bounds(), 1);
  return render(scene, 48, 48);
}

/// A folder to write models into and load them from.
struct Workshop {
  Folder folder;

  /// Here and in a child process, which must come to the same.
  sl::Model load(const std::string& name, const std::string& bytes) {
    const sl::Model direct = sl::load_model(folder.write(name, bytes));
    sl::Model contained = sl::load_model(folder / name, {.try_in_child = true});
    CHECK(contained.warnings() == direct.warnings());
    CHECK(contained.files().found == direct.files().found);
    CHECK(contained.files().missing == direct.files().missing);
    CHECK(picture_of(contained) == picture_of(direct));
    return contained;
  }
  sl::Framebuffer picture(const std::string& name, const std::string& bytes) {
    return picture_of(load(name, bytes));
  }

  /// Checks that the error names the file, and returns it.
  std::string refusal(const std::string& name, const std::string& bytes) {
    std::string message = error_from([&] { load(name, bytes); });
    CHECK_MESSAGE(contains(message, name), message);
    return message;
  }

  /// An image of four quarters, in reading order.
  void write_image(const std::string& name, std::array<sl::Pixel, 4> quarters) {
    sl::Framebuffer image{16, 16};
    for (int i = 0; i < 256; ++i) image.pixels()[i] = quarters[i / 128 * 2 + i % 16 / 8];
    sl::save_image(image, folder.write(name, ""));
  }
};

inline bool warns_of(const sl::Model& model, const std::string& part) {
  return std::any_of(model.warnings().begin(), model.warnings().end(),
                     [&](const std::string& warning) { return contains(warning, part); });
}

inline void check_upright(const sl::Framebuffer& image) {
  CHECK(rgb(image.pixel(12, 12)) == rgb(red));
  CHECK(rgb(image.pixel(36, 12)) == rgb(green));
  CHECK(rgb(image.pixel(12, 36)) == rgb(blue));
}

}  // namespace test
