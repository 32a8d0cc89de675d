#pragma once

// Small models that are spread over several files.

#include "io/models.hpp"

namespace test {

/// The buffer of crate.gltf: a triangle's corners, then a clip's two times and two positions.
inline std::string crate_buffer(float height = 1) {
  return bytes_of(std::vector<float>{0, 0, 0, 1, 0, 0, 0, height, 0, 0, 1, 0, 0, 0, 30, 9, 0});
}

/// crate.obj is a square with crate.mtl and the red crate.ppm. crate.gltf is a triangle with
/// crate.bin, and its clip carries it far away in one second.
inline void write_crate(Folder& folder) {
  folder.write("crate.ppm", "P3 1 1 1 1 0 0");
  folder.write("crate.mtl", "newmtl wood\nmap_Kd crate.ppm\n");
  folder.write("crate.obj",
               "mtllib crate.mtl\nusemtl wood\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\n"
               "f 1/1 2/1 3/1 4/1\n");
  folder.write("crate.bin", crate_buffer());
  folder.write("crate.gltf", R"({
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "a", "mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"doubleSided": true, "occlusionTexture": {"index": 0}}],
    "textures": [{"source": 0}], "images": [{"uri": "crate.ppm"}],
    "animations": [{"name": "Go", "samplers": [{"input": 1, "output": 2}],
                    "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
    "accessors": [
      {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR"},
      {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 2, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 68}],
    "buffers": [{"byteLength": 68, "uri": "crate.bin"}]})");
}

}  // namespace test
