#pragma once

// Mesa's llvmpipe, drawing a Scanlight scene as a careful OpenGL program would: vertex buffers,
// specialised shaders, frustum culling, opaque objects near to far, and blended ones far to near.

#include <array>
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
    std::array<GLuint, 2> programs;  // for the picture, and for the shadow map
    GLuint diffuse_map, normal_map;
    bool blended;
    scanlight::Bounds box;
  };

  struct Placed {
    const Item* item;
    float order;
    Instance instance;
  };

  void place_items(const glm::mat4& view, const glm::mat4& lens);
  void set_lights(GLuint program, const glm::mat4& view) const;
  void set_material(const Item& item, GLuint program) const;
  void draw_pass(const glm::mat4& view, const glm::mat4& lens, bool depth_only);
  void draw_shadow_maps(const scanlight::Camera& camera);

  Context context_;
  scanlight::Scene scene_;
  glm::ivec2 size_;
  bool instanced_;
  GLuint instance_buffer_ = 0, framebuffer_ = 0, shadow_framebuffer_ = 0, shadow_map_ = 0;
  std::vector<GLuint> programs_;
  std::vector<Item> items_;
  std::vector<Placed> placed_;
  std::vector<Instance> instances_;
};

}  // namespace bench
