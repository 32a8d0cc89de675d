// The layer in front of Assimp, and all that follows it. The first byte picks the format.

#include <scanlight/io.hpp>
#include <scanlight/scanlight.hpp>

#include "io/tidy/tidy.hpp"
#include "support/files.hpp"

namespace sl = scanlight;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static test::Folder folder;
  static sl::Renderer renderer{{.threads = 1}};
  constexpr std::array names{"a.obj", "a.mtl", "a.ply", "a.off", "a.stl", "a.gltf", "a.ppm"};
  if (size == 0) return -1;
  const std::string name = names[(data[0] & 15U) % names.size()];
  const std::string bytes{data + 1, data + size};
  std::filesystem::path path = folder.write("in/" + name, bytes);
  if (name == "a.mtl") {
    path =
        folder.write("in/uses.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  }

  sl::Scene scene;
  try {
    // What Assimp makes of a garbled glTF, and stb_image of an image, is contained, not checked.
    if (name == "a.gltf") return sl::read_source(path, {}).bytes.empty() ? -1 : 0;
    if (name == "a.ppm")
      return bytes.starts_with("P3") && sl::load_image(path).width() > 0 ? 0 : -1;
    scene.add(sl::load_model(path));
  } catch (const std::runtime_error&) {
    return 0;
  }
  // A model that loads must draw.
  scene.camera = sl::fit_camera({}, scene.bounds(), 1);
  sl::Framebuffer frame{16, 16};
  renderer.render(scene, frame);
  return 0;
}
