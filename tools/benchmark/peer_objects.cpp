#include "peer_objects.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <scanlight/error.hpp>
#include <set>

namespace bench {
namespace {

namespace sl = scanlight;

template <class T>
GLuint make_buffer(const std::vector<T>& values) {
  GLuint buffer = 0;
  glCreateBuffers(1, &buffer);
  glNamedBufferData(buffer, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(),
                    GL_STATIC_DRAW);
  return buffer;
}

void describe_attribute(GLuint vertex_array, GLuint location, GLint size, GLuint binding,
                        GLuint offset) {
  glEnableVertexArrayAttrib(vertex_array, location);
  glVertexArrayAttribFormat(vertex_array, location, size, GL_FLOAT, GL_FALSE, offset);
  glVertexArrayAttribBinding(vertex_array, location, binding);
}

/// OpenGL takes a flat triangle's colour from its last vertex, so each needs one to itself. Half of
/// them can use one that is there already. Returns the centres.
std::vector<glm::vec3> give_faces_a_vertex(sl::MeshData& data) {
  std::vector<glm::vec3> centers(data.positions.size());
  std::vector<bool> taken(data.positions.size());
  for (auto corners = data.indices.begin(); corners != data.indices.end(); corners += 3) {
    for (int turn = 0; turn < 2 && taken[corners[2]]; ++turn)
      std::rotate(corners, corners + 1, corners + 3);
    if (taken[corners[2]]) {
      data.positions.push_back(data.positions[corners[2]]);
      if (!data.uvs.empty()) data.uvs.push_back(data.uvs[corners[2]]);
      if (!data.colors.empty()) data.colors.push_back(data.colors[corners[2]]);
      corners[2] = static_cast<std::uint32_t>(centers.size());
      centers.emplace_back();
      data.normals.emplace_back();
      taken.push_back(true);
    }
    const glm::vec3 a = data.positions[corners[0]], b = data.positions[corners[1]],
                    c = data.positions[corners[2]];
    taken[corners[2]] = true;
    centers[corners[2]] = (a + b + c) / 3.0f;
    data.normals[corners[2]] = glm::normalize(glm::cross(b - a, c - a));
  }
  data.tangents.clear();
  return centers;
}

std::vector<std::uint32_t> each_edge_once(const std::vector<std::uint32_t>& triangles) {
  std::vector<std::uint32_t> lines;
  std::set<std::pair<std::uint32_t, std::uint32_t>> seen;
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const auto [from, to] = std::minmax(triangles[i], triangles[i % 3 == 2 ? i - 2 : i + 1]);
    if (seen.emplace(from, to).second) lines.insert(lines.end(), {from, to});
  }
  return lines;
}

GLint gl_wrap(sl::Wrap wrap) {
  if (wrap == sl::Wrap::repeat) return GL_REPEAT;
  return wrap == sl::Wrap::clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT;
}

}  // namespace

Context::Context() {
  setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
  setenv("GALLIUM_DRIVER", "llvmpipe", 1);
  display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  const std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                         4,
                                         EGL_CONTEXT_MINOR_VERSION,
                                         5,
                                         EGL_CONTEXT_OPENGL_NO_ERROR_KHR,
                                         1,
                                         EGL_NONE};
  eglInitialize(display_, nullptr, nullptr);
  eglBindAPI(EGL_OPENGL_API);
  context_ = eglCreateContext(display_, nullptr, nullptr, attributes.data());
  if (context_ == nullptr || eglMakeCurrent(display_, nullptr, nullptr, context_) == EGL_FALSE) {
    throw sl::Error{"can't start Mesa's llvmpipe through surfaceless EGL"};
  }
}

Context::~Context() {
  eglMakeCurrent(display_, nullptr, nullptr, nullptr);
  eglDestroyContext(display_, context_);
}

GpuMesh upload_mesh(const sl::Mesh& mesh, sl::Shading shading, bool instanced) {
  sl::MeshData data = mesh.data();
  GpuMesh result{.has_uvs = !data.uvs.empty(), .has_colors = !data.colors.empty()};
  std::vector<std::uint32_t>& indices = data.indices;
  meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(),
                              data.positions.size());
  const std::vector<glm::vec3> centers =
      shading == sl::Shading::flat ? give_faces_a_vertex(data) : std::vector<glm::vec3>{};
  std::vector<unsigned> remap(data.positions.size());
  meshopt_optimizeVertexFetchRemap(remap.data(), indices.data(), indices.size(), remap.size());
  meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), remap.data());
  if (shading == sl::Shading::wireframe) {
    indices = each_edge_once(indices);
    result.primitive = GL_LINES;
  }

  glCreateVertexArrays(1, &result.vertex_array);
  const auto attach = [&]<class T>(GLuint location, std::vector<T> values) {
    if (values.empty()) return;
    meshopt_remapVertexBuffer(values.data(), values.data(), values.size(), sizeof(T), remap.data());
    glVertexArrayVertexBuffer(result.vertex_array, location, make_buffer(values), 0, sizeof(T));
    describe_attribute(result.vertex_array, location, T::length(), location, 0);
  };
  attach(0, data.positions);
  attach(1, data.normals);
  attach(2, data.uvs);
  attach(3, data.tangents);
  attach(4, data.colors);
  attach(5, centers);
  attach(10, std::vector<glm::vec4>(data.joints.begin(), data.joints.end()));
  attach(11, data.weights);
  for (GLuint i = 0; instanced && i < 4; ++i)
    describe_attribute(result.vertex_array, instance_binding + i, i < 3 ? 4 : 3, instance_binding,
                       16 * i);
  glVertexArrayBindingDivisor(result.vertex_array, instance_binding, 1);
  glVertexArrayElementBuffer(result.vertex_array, make_buffer(indices));
  result.index_count = static_cast<GLsizei>(indices.size());
  return result;
}

GLuint upload_texture(const sl::MipChain& chain, sl::Sampler sampler) {
  GLuint name = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &name);
  glTextureStorage2D(name, chain.last_level + 1, GL_RGBA8, chain.width, chain.height);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, chain.row_stride);
  for (int index = 0; index <= chain.last_level; ++index) {
    const sl::MipLevel level = chain.level(index);
    glTextureSubImage2D(name, index, 0, 0, level.width, level.height, GL_BGRA, GL_UNSIGNED_BYTE,
                        level.top_left);
  }
  glTextureParameteri(name, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glTextureParameteri(name, GL_TEXTURE_WRAP_S, gl_wrap(sampler.wrap_u));
  glTextureParameteri(name, GL_TEXTURE_WRAP_T, gl_wrap(sampler.wrap_v));
  return name;
}

GLuint link_program(const ShaderSources& sources) {
  const GLuint program = glCreateProgram();
  std::array<char, 4096> log{};
  for (const auto& [type, text] : {std::pair{GL_VERTEX_SHADER, sources.vertex.c_str()},
                                   {GL_FRAGMENT_SHADER, sources.fragment.c_str()}}) {
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    if (compiled == 0)
      throw sl::Error{std::string{"the peer's shader does not compile: "} + log.data()};
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  glProgramUniform1i(program, glGetUniformLocation(program, "normal_map"), 1);
  glProgramUniform1i(program, glGetUniformLocation(program, "shadow_map"), 2);
  return program;
}

}  // namespace bench
