#include <SDL.h>

#include "command/desktop.hpp"

using namespace test;

// NOLINTNEXTLINE(misc-use-internal-linkage): docs.cmake defines it, from docs/api.md
std::vector<void (*)(sl::Scene&, sl::Renderer&, sl::FrameView)> api_examples();

TEST_CASE_FIXTURE(Shell, "the API guide's examples run") {
  // A triangle on a node that a clip moves. Times and moves share the positions' data.
  folder.write(
      "fox.glb",
      R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Head", "mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "animations": [{"name": "Run", "samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                  {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "SCALAR"},
                  {"bufferView": 0, "componentType": 5126, "count": 2, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
  std::filesystem::copy_file(SCANLIGHT_TEST_FONT, folder / "font.ttf");
  SDL_SetHint("SDL_VIDEODRIVER", "dummy");
  const std::filesystem::path home = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  sl::Scene scene;
  sl::Renderer renderer;
  sl::Framebuffer image{320, 180};
  for (const auto example : api_examples()) CHECK_NOTHROW(example(scene, renderer, image));
  std::filesystem::current_path(home);
  CHECK(scene.objects.size() == 9);
}

TEST_CASE_FIXTURE(Shell, "the README's program draws its knot") {
  REQUIRE(run("example_README").status == 0);
  const sl::Framebuffer image = sl::load_image(folder / "knot.png");
  CHECK(640 * 480 - count(image, image.pixel(0, 0)) > 40000);
}

TEST_CASE_FIXTURE(Desktop,
                  "the getting-started game shows its ball" * doctest::test_suite("desktop")) {
  start("example_getting-started");
  CHECK(eventually([&] {
    const glm::ivec3 middle = rgb(screen().pixel(640, 360));
    return middle.r > 2 * middle.g && middle.r > 100;
  }));
}

TEST_CASE("each of the engine's folders includes only those above it in the architecture's table") {
  const std::filesystem::path root = SCANLIGHT_SOURCE_DIR;
  std::vector<std::string> order;
  std::ifstream page{root / "docs/architecture.md"};
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("| `engine/")) order.push_back(line.substr(10, line.find('`', 10) - 10));
  }
  const auto rank = [&](const std::string& folder) {
    const auto found = std::find(order.begin(), order.end(), folder);
    REQUIRE_MESSAGE(found != order.end(), folder);
    return found - order.begin();
  };

  for (const auto& entry : std::filesystem::recursive_directory_iterator{root / "engine"}) {
    const std::string folder = entry.path().lexically_relative(root / "engine").begin()->string();
    if (!entry.is_regular_file()) continue;
    std::ifstream source{entry.path()};
    for (std::string line; std::getline(source, line);) {
      if (!line.starts_with("#include \"")) continue;
      CHECK_MESSAGE(rank(line.substr(10, line.find('/') - 10)) <= rank(folder),
                    entry.path().string(), ": ", line);
    }
  }
}
