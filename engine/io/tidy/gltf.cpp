#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "io/tidy/tidy.hpp"
#include "support/validation.hpp"

namespace scanlight {
namespace {

using Json = nlohmann::json;

/// A binary glTF starts with these five words; then come its JSON and a chunk of data.
struct GlbHeader {
  std::uint32_t magic, version, length, json_length, json_type;
};

constexpr std::size_t max_json_depth = 100;
constexpr double most_node_copies = 100000;  // glTF allows none, but some files share a node

Json parse(std::string_view text) {
  const auto limit_depth = [](int depth, Json::parse_event_t, Json&) {
    if (depth > static_cast<int>(max_json_depth)) throw Error{"its JSON is nested too deeply"};
    return true;
  };
  return Json::parse(trim(text, {" \0", 2}), limit_depth, true, true);
}

/// Assimp makes room for what an accessor claims before it looks at the data.
void check_counts(const Json& gltf, std::size_t file_size) {
  auto bytes = static_cast<double>(file_size);
  for (const Json& buffer : gltf.value("buffers", Json::array()))
    bytes += buffer.value("byteLength", 0.0);
  for (const Json& accessor : gltf.value("accessors", Json::array())) {
    // Compressed geometry takes well under a byte for each entry, but not a thousandth.
    if (accessor.value("count", 0.0) > bytes * (accessor.contains("bufferView") ? 1 : 1000)) {
      throw Error{"an accessor claims " + accessor["count"].dump() +
                  " entries, more than the file's data can hold"};
    }
  }
}

void check_buffers(Source& source, const Json& gltf) {
  for (const Json& buffer : gltf.value("buffers", Json::array())) {
    const std::string uri = buffer.value("uri", "");
    auto size = static_cast<double>(uri.empty() ? source.bytes.size() : uri.size());
    if (!uri.empty() && !uri.starts_with("data:")) {
      const auto path = source.find("buffer", uri);
      if (!path) throw Error{"its buffer '" + uri + "' is missing"};
      size = static_cast<double>(std::filesystem::file_size(*path));
    }
    if (buffer.value("byteLength", 0.0) > size)
      throw Error{"it is cut short: a buffer holds less than its byteLength"};
  }
}

/// Assimp follows nodes by recursion, and copies one for each of its parents.
void check_nodes(const Json& gltf) {
  std::vector<std::vector<std::size_t>> children;
  for (const Json& node : gltf.value("nodes", Json::array()))
    children.push_back(node.value("children", std::vector<std::size_t>{}));
  std::vector<bool> is_child(children.size());
  for (const auto& list : children) {
    for (const std::size_t child : list) {
      if (child >= children.size()) throw Error{"a node has a child that isn't there"};
      is_child[child] = true;
    }
  }

  std::vector<std::size_t> level;
  for (std::size_t node = 0; node < children.size(); ++node) {
    if (!is_child[node]) level.push_back(node);
  }
  std::size_t copies = 0;
  for (int depth = 1; !level.empty(); ++depth) {
    require_range("the depth of its nodes", depth, 0, max_node_depth);
    std::vector<std::size_t> below;
    for (const std::size_t node : level) {
      below.insert(below.end(), children[node].begin(), children[node].end());
      copies += children[node].size();
      require_range("the number of its nodes, counting each copy,", static_cast<double>(copies), 0,
                    static_cast<double>(children.size()) + most_node_copies);
    }
    level = std::move(below);
  }
}

void check_extensions(const Json& gltf) {
  for (const Json& extension : gltf.value("extensionsRequired", Json::array())) {
    if (extension.get<std::string>().ends_with("_meshopt_compression")) {
      throw Error{"it needs " + extension.get<std::string>() +
                  ", which is not supported; export it without that compression"};
    }
  }
}

/// Numbers the meshes, so that each of Assimp's can be traced back to its primitive.
void note_primitives(Source& source, Json& gltf) {
  if (!gltf.contains("meshes")) return;
  for (std::size_t index = 0; index < gltf["meshes"].size(); ++index) {
    Json& mesh = gltf["meshes"][index];
    const Json& primitives = mesh.at("primitives");
    for (std::size_t part = 0; part < primitives.size(); ++part) {
      const Json& primitive = primitives[part];
      GltfPrimitive& noted =
          source.gltf_primitives[std::to_string(index) +
                                 (primitives.size() > 1 ? "-" + std::to_string(part) : "")];
      noted.name = mesh.value("name", "");
      for (const auto& [name, number] : primitive.at("attributes").items()) {
        const Json& accessor = gltf.at("accessors").at(number.get<std::size_t>());
        noted.attributes[name] = {accessor.value("componentType", 5126),
                                  accessor.value("normalized", false)};
      }
      if (!primitive.contains("indices")) continue;
      const auto count = gltf.at("accessors")
                             .at(primitive["indices"].get<std::size_t>())
                             .value("count", std::size_t{0});
      const std::array faces_by_mode{count,     count / 2, count,    count - 1,
                                     count / 3, count - 2, count - 2};
      if (count >= 3)
        noted.faces = faces_by_mode.at(std::min<std::size_t>(primitive.value("mode", 4), 6));
    }
    mesh["name"] = std::to_string(index);
  }
}

/// Assimp passes over the images of unused materials and of extensions that it doesn't know.
void record_images(Source& source, const Json& gltf) {
  const auto images = gltf.find("images");
  if (images == gltf.end()) return;
  for (const Json& image : *images) {
    const auto uri = image.find("uri");
    if (uri == image.end() || !uri->is_string()) continue;
    const auto& name = uri->get_ref<const std::string&>();
    if (!name.starts_with("data:")) source.find_texture(source.path.parent_path(), name);
  }
}

std::string tidy_json(Source& source, std::string_view text) {
  try {
    Json gltf = parse(text);
    if (!gltf.at("asset").value("version", Json{}).dump().starts_with("\"2"))
      return std::string{text};
    check_extensions(gltf);
    check_nodes(gltf);
    check_buffers(source, gltf);
    check_counts(gltf, source.bytes.size());
    note_primitives(source, gltf);
    record_images(source, gltf);
    return gltf.dump();
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw Error{"it is not valid glTF: " + std::string{message.substr(message.find(' ') + 1, 200)}};
  }
}

}  // namespace

void tidy_gltf(Source& source) {
  if (!source.bytes.starts_with("glTF")) {
    source.bytes = tidy_json(source, decode_text(source.bytes));
    source.path.replace_extension(".gltf");
    return;
  }

  GlbHeader header{};
  std::memcpy(&header, source.bytes.data(), std::min(sizeof header, source.bytes.size()));
  if (source.bytes.size() <
      std::max<std::uint64_t>(header.length, std::uint64_t{sizeof header} + header.json_length)) {
    throw Error{"it is cut short: it is smaller than its header says"};
  }
  source.path.replace_extension(".glb");
  if (header.version != 2) return;
  std::string json =
      tidy_json(source, std::string_view{source.bytes}.substr(sizeof header, header.json_length));
  json.resize((json.size() + 3) / 4 * 4, ' ');
  source.bytes.replace(sizeof header, header.json_length, json);
  header.length = static_cast<std::uint32_t>(source.bytes.size());
  header.json_length = static_cast<std::uint32_t>(json.size());
  std::memcpy(source.bytes.data(), &header, sizeof header);
}

}  // namespace scanlight
