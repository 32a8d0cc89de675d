#include <nlohmann/json.hpp>

#include "io/models.hpp"

using namespace test;
using Json = nlohmann::json;

namespace {

/// A unit quad that faces +Z, to be changed before it is loaded.
struct Gltf : Workshop {
  Json json = Json::parse(R"({
    "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"name": "quad", "primitives": [{"material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
    "buffers": [{"uri": "the%20data.bin"}]})");
  std::string data;

  Gltf() {
    primitive()["attributes"]["POSITION"] =
        add(std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, "VEC3");
    primitive()["attributes"]["TEXCOORD_0"] =
        add(std::vector<glm::vec2>{{0, 1}, {1, 1}, {1, 0}, {0, 0}}, "VEC2");
    primitive()["indices"] = add(std::vector{0, 1, 2, 0, 2, 3}, "SCALAR", 5125);
  }

  Json& primitive() { return json["meshes"][0]["primitives"][0]; }
  Json& material() { return json["materials"][0]; }

  template <class T>
  std::size_t add(const std::vector<T>& values, const char* type, int component_type = 5126) {
    json["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", data.size()}, {"byteLength", values.size() * sizeof(T)}});
    if (component_type < 5125) json["bufferViews"].back()["byteStride"] = sizeof(T);
    json["accessors"].push_back({{"bufferView", json["bufferViews"].size() - 1},
                                 {"count", values.size()},
                                 {"type", type},
                                 {"componentType", component_type}});
    data += bytes_of(values);
    return json["accessors"].size() - 1;
  }

  void add_texture() {
    write_image("four.png", {red, green, blue, white});
    json["images"] = {{{"uri", "four.png"}}};
    json["textures"] = {{{"source", 0}}};
    material()["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
  }

  std::string text() {
    json["buffers"][0]["byteLength"] = data.size();
    folder.write("the data.bin", data);
    return json.dump(1);
  }

  sl::Model model() { return load("a.gltf", text()); }
};

}  // namespace

TEST_CASE_FIXTURE(Gltf, "a glTF texture shows upright, with or without a byte order mark") {
  add_texture();
  check_upright(colors_of(model()));
  check_upright(colors_of(load("a.gltf", "\xEF\xBB\xBF" + text())));
  CHECK(model().parts()[0].mesh.name() == "quad");
}

TEST_CASE_FIXTURE(Gltf, "a binary glTF with its texture inside") {
  add_texture();
  const std::string png = folder.read("four.png");
  json["bufferViews"].push_back(
      {{"buffer", 0}, {"byteOffset", data.size()}, {"byteLength", png.size()}});
  json["images"][0] = {{"bufferView", json["bufferViews"].size() - 1}, {"mimeType", "image/png"}};
  data += png + std::string(4 - png.size() % 4, '\0');
  json["buffers"][0].erase("uri");
  std::string head = text();
  head.append(4 - head.size() % 4, ' ');
  const auto word = [](std::size_t value) {
    return bytes_of(std::vector{static_cast<std::uint32_t>(value)});
  };
  const std::string glb = "glTF" + word(2) + word(28 + head.size() + data.size()) +
                          word(head.size()) + "JSON" + head + word(data.size()) +
                          std::string{"BIN\0", 4} + data;
  check_upright(colors_of(load("a.glb", glb)));
  CHECK(contains(refusal("a.glb", glb.substr(0, glb.size() - 9)), "cut short"));
}

TEST_CASE_FIXTURE(Gltf, "glTF colours are linear") {
  // 0.214 and 0.0331 encode to 0.5 and 0.2.
  SUBCASE("in a material") {
    material()["pbrMetallicRoughness"]["baseColorFactor"] = {0.2145, 0.0331, 1, 1};
  }
  SUBCASE("at vertices, with no alpha") {
    primitive()["attributes"]["COLOR_0"] =
        add(std::vector<glm::vec3>(4, {0.2145f, 0.0331f, 1}), "VEC3");
    material()["alphaMode"] = "BLEND";
  }
  CHECK(rgb(colors_of(model()).pixel(24, 24)) == glm::ivec3{128, 51, 255});
}

TEST_CASE_FIXTURE(Gltf, "glTF says what is two-sided and what alpha means") {
  material()["pbrMetallicRoughness"]["baseColorFactor"] = {1, 1, 1, 0.4};
  const auto brightness = [&] { return rgb(colors_of(model()).pixel(24, 24)).r; };
  CHECK(brightness() == 255);
  CHECK_FALSE(model().parts()[0].material.two_sided);
  material()["doubleSided"] = true;
  CHECK(model().parts()[0].material.two_sided);
  material()["alphaMode"] = "BLEND";
  CHECK(brightness() == 102);
  material()["alphaMode"] = "MASK";
  CHECK(brightness() == 0);
  material()["alphaCutoff"] = 0.3;
  CHECK(brightness() == 255);
}

TEST_CASE_FIXTURE(Gltf, "nodes compose, and instances share one mesh") {
  json["nodes"] = Json::parse(
      R"([{"children": [1, 2], "scale": [2, 2, 2]}, {"mesh": 0}, {"mesh": 0, "translation": [3, 0, 0]}])");
  const sl::Model loaded = model();
  REQUIRE(loaded.parts().size() == 2);
  CHECK(loaded.parts()[0].mesh.prepared() == loaded.parts()[1].mesh.prepared());
  CHECK(loaded.bounds().upper == glm::vec3{8, 2, 0});
}

TEST_CASE_FIXTURE(Gltf, "a texture transform arrives as the file gives it") {
  add_texture();
  json["extensionsUsed"] = {"KHR_texture_transform"};
  material()["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]["KHR_texture_transform"] = {
      {"offset", {0.25, 0.5}}, {"scale", {2, 3}}, {"rotation", 0.5}};
  const sl::UvTransform transform = model().parts()[0].material.uv_transform;
  CHECK(glm::distance(transform.offset, {0.25f, 0.5f}) < 1e-5f);
  CHECK(transform.scale == glm::vec2{2, 3});
  CHECK(glm::radians(transform.rotation_degrees) == doctest::Approx(0.5));
}

TEST_CASE_FIXTURE(Gltf, "quantised positions and texture coordinates") {
  add_texture();
  json["extensionsUsed"] = json["extensionsRequired"] = {"KHR_mesh_quantization"};
  using Short4 = glm::vec<4, std::int16_t>;
  using Unsigned2 = glm::vec<2, std::uint16_t>;
  primitive()["attributes"]["POSITION"] =
      add(std::vector<Short4>{{-9, -9, 0, 0}, {9, -9, 0, 0}, {9, 9, 0, 0}, {-9, 9, 0, 0}}, "VEC3",
          5122);
  primitive()["attributes"]["TEXCOORD_0"] =
      add(std::vector<Unsigned2>{{0, 65535}, {65535, 65535}, {65535, 0}, {0, 0}}, "VEC2", 5123);
  json["accessors"].back()["normalized"] = true;
  CHECK(model().bounds().lower == glm::vec3{-9, -9, 0});
  check_upright(colors_of(model()));
}

TEST_CASE_FIXTURE(Gltf, "a broken glTF is refused with the cause") {
  std::string cause;
  SUBCASE("one bad index") {
    primitive()["indices"] = add(std::vector{0, 1, 2, 0, 2, 9}, "SCALAR", 5125);
    cause = "vert";
  }
  SUBCASE("only bad indices") {
    primitive()["indices"] = add(std::vector{7, 8, 9}, "SCALAR", 5125);
    cause = "vert";
  }
  SUBCASE("a huge count") {
    json["accessors"][0]["count"] = 1000000000;
    cause = "1000000000";
  }
  SUBCASE("a missing buffer") { json["buffers"][0]["uri"] = cause = "gone.bin"; }
  CHECK(contains(refusal("a.gltf", text()), cause));
  CHECK(contains(refusal("a.gltf", text().substr(0, 100)), "not valid glTF"));
}

TEST_CASE_FIXTURE(Gltf, "a skin and its animation") {
  using Joints = glm::vec<4, std::uint16_t>;
  primitive()["attributes"]["JOINTS_0"] = add(
      std::vector<Joints>{{0, 0, 0, 0}, {1, 0, 0, 0}, {1, 0, 0, 0}, {0, 0, 0, 0}}, "VEC4", 5123);
  primitive()["attributes"]["WEIGHTS_0"] = add(std::vector<glm::vec4>(4, {1, 0, 0, 0}), "VEC4");
  // A skinned mesh ignores its own node's transform.
  json["nodes"] = Json::parse(
      R"([{"children": [1, 3]}, {"name": "root", "children": [2]}, {"name": "tip", "translation": [1, 0, 0]},
                                  {"mesh": 0, "skin": 0, "translation": [0, 50, 0]}])");
  json["skins"] = {
      {{"joints", {1, 2}},
       {"inverseBindMatrices", add(std::vector{glm::mat4{1}, sl::placed({-1, 0, 0})}, "MAT4")}}};
  const Json sampler{{"input", add(std::vector{0.0f, 2.0f}, "SCALAR")},
                     {"output", add(std::vector<glm::vec3>{{1, 0, 0}, {5, 0, 0}}, "VEC3")}};
  json["animations"] = {
      {{"name", "stretch"},
       {"samplers", {sampler}},
       {"channels", {{{"sampler", 0}, {"target", {{"node", 2}, {"path", "translation"}}}}}}}};

  const sl::Model loaded = model();
  CHECK(loaded.bounds().upper == glm::vec3{1, 1, 0});
  CHECK(loaded.clip("stretch").seconds == 2);
  sl::Scene scene;
  scene.add(loaded, loaded.pose("stretch", 1));
  CHECK(scene.bounds().upper == glm::vec3{3, 1, 0});
}

TEST_CASE_FIXTURE(Gltf, "a small glTF can't ask for endless nodes or texels") {
  const auto chain = [&](int length, std::size_t branches) {
    json["nodes"] = Json::array();
    for (int i = 1; i < length; ++i)
      json["nodes"].push_back({{"children", std::vector(branches, i)}});
    json["nodes"].push_back({{"mesh", 0}});
    return text();
  };
  CHECK(contains(refusal("deep.gltf", chain(30000, 1)), "depth of its nodes"));
  CHECK(contains(refusal("wide.gltf", chain(40, 2)), "number of its nodes"));
  CHECK(load("shared.gltf", chain(4, 2)).parts().size() == 8);

  // The header alone of a PPM of the largest size: "P6 16384 16384 255 ".
  const Json image{{"uri", "data:image/png;base64,UDYgMTYzODQgMTYzODQgMjU1IAo="}};
  json["images"] = {image, image};
  json["textures"] = {{{"source", 0}}, {{"source", 1}}};
  material()["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
  material()["normalTexture"]["index"] = 1;
  CHECK(contains(refusal("texels.gltf", text()), "texels"));
}
