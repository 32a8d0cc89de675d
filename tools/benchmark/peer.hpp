#pragma once

// Mesa's llvmpipe, drawing a Scanlight scene as a careful OpenGL program would: vertex buffers,
// specialised shaders, frustum culling, opaque objects near to far, and blended ones far to near.

#include <scanlight/scanlight.hpp>
#include <string>
#include <vector>

#include "peer_objects.hpp"

namespace bench {

class Peer {
 public:
  /// With `instanced`, neighbours in the drawing order that differ only in place and colour are one
  /// call.
  Peer(const scanlight::Scene& scene, glm::ivec2 size, bool instanced);

  /// Returns once every pixel is in memory.
  void render(const scanlight::Camera& camera);

  [[nodiscard]] scanlight::Framebuffer read_pixels() const;

  [[nodiscard]] static std::string version();

 private:
  struct Item {
    const scanlight::Object* object;
    GpuMesh mesh;
    GLuint program, diffuse_map, normal_map;
    GLint matrix_uniform, diffuse_uniform;
    bool blended;
  };

  struct Placed {
    const Item* item;
    float order;
    Instance instance;
  };

  void place_items(const glm::mat4& view, glm::vec2 lens);
  void set_lights(GLuint program, const glm::mat4& view) const;
  void set_material(const Item& item) const;

  Context context_;
  const scanlight::Scene& scene_;
  glm::ivec2 size_;
  bool instanced_;
  GLuint instance_buffer_ = 0;
  std::vector<GLuint> programs_;
  std::vector<Item> items_;
  std::vector<Placed> placed_;
  std::vector<Instance> instances_;
};

}  // namespace bench
