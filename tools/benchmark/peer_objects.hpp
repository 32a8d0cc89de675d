#pragma once

// Meshes, textures and programs in OpenGL. They live as long as their context.

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <scanlight/scene.hpp>

#include "peer_shaders.hpp"

namespace bench {

/// A surfaceless OpenGL context on llvmpipe, current while this lives.
class Context {
 public:
  Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

 private:
  void* display_;
  void* context_;
};

struct GpuMesh {
  GLuint vertex_array = 0;
  GLenum primitive = GL_TRIANGLES;
  GLsizei index_count = 0;
  bool has_uvs = false;
  bool has_colors = false;
};

/// What differs between the instances of a mesh.
struct Instance {
  glm::mat3x4 model_to_view;
  scanlight::Color diffuse;
};

inline constexpr GLuint instance_binding = 6;

/// In vertex buffers, with the indices in cache order.
[[nodiscard]] GpuMesh upload_mesh(const scanlight::Mesh& mesh, scanlight::Shading shading,
                                  bool instanced);
[[nodiscard]] GLuint upload_texture(const scanlight::MipChain& chain, scanlight::Sampler sampler);
[[nodiscard]] GLuint link_program(const ShaderSources& sources);

}  // namespace bench
