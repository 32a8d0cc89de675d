#include "peer.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <tuple>

namespace bench {
namespace {

namespace sl = scanlight;

void attach_target(GLenum attachment, GLenum format, glm::ivec2 size) {
  GLuint buffer = 0;
  glCreateRenderbuffers(1, &buffer);
  glNamedRenderbufferStorage(buffer, format, size.x, size.y);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

void set_enabled(GLenum feature, bool enabled) { (enabled ? glEnable : glDisable)(feature); }

void set_uniform(GLuint program, const std::string& name, glm::vec3 value) {
  glProgramUniform3fv(program, glGetUniformLocation(program, name.c_str()), 1, &value.x);
}

/// Looks a key up, and makes its value the first time.
template <class Key, class Value, class Make>
Value once(std::map<Key, Value>& known, const Key& key, const Make& make) {
  const auto found = known.find(key);
  return found != known.end() ? found->second : known.emplace(key, make()).first->second;
}

bool box_is_outside(const sl::Bounds& box, const glm::mat4& view_from_model, glm::vec2 lens) {
  unsigned outside_all = 15;
  for (int i = 0; i < 8 && outside_all != 0; ++i) {
    const glm::vec3 p = view_from_model * glm::vec4{box.corner(i), 1} * glm::vec4{lens, -1, 0};
    outside_all &=
        (p.x < -p.z ? 1 : 0) | (p.x > p.z ? 2 : 0) | (p.y < -p.z ? 4 : 0) | (p.y > p.z ? 8 : 0);
  }
  return outside_all != 0;
}

}  // namespace

Peer::Peer(const sl::Scene& scene, glm::ivec2 size, bool instanced)
    : scene_{scene}, size_{size}, instanced_{instanced} {
  GLuint framebuffer = 0;
  glCreateFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  attach_target(GL_COLOR_ATTACHMENT0, GL_RGBA8, size);
  if (scene.shading != sl::Shading::wireframe)
    attach_target(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, size);
  glViewport(0, 0, size.x, size.y);
  glClipControl(GL_UPPER_LEFT,
                GL_ZERO_TO_ONE);  // rows from the top, and depth as near / w, like ours
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_GREATER);
  glClearDepth(0);
  glClearColor(scene.background.r, scene.background.g, scene.background.b, 1);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glCreateBuffers(1, &instance_buffer_);

  std::map<const sl::PreparedMesh*, GpuMesh> meshes;
  std::map<const sl::PreparedTexture*, GLuint> textures{{nullptr, 0}};
  std::map<std::string, GLuint> programs;
  for (const sl::Object& object : scene.objects) {
    if (object.mesh.triangle_count() == 0) continue;
    const sl::Material& material = object.material;
    const GpuMesh mesh = once(meshes, object.mesh.prepared(),
                              [&] { return upload_mesh(object.mesh, scene.shading, instanced); });
    const ShaderSources sources = make_shaders(
        scene, material, mesh.has_uvs && material.diffuse_map, mesh.has_colors, instanced);
    const GLuint program = once(programs, sources.vertex,
                                [&] { return programs_.emplace_back(link_program(sources)); });
    const auto name_of = [&](const sl::Texture& texture) {
      return once(textures, texture.prepared(), [&] { return upload_texture(texture); });
    };
    items_.push_back({&object, mesh, program, name_of(material.diffuse_map),
                      name_of(material.normal_map), glGetUniformLocation(program, "model_to_view"),
                      glGetUniformLocation(program, "diffuse"),
                      material.opacity < 1 || material.alpha_mode == sl::AlphaMode::blend});
  }
}

void Peer::place_items(const glm::mat4& view, glm::vec2 lens) {
  placed_.clear();
  for (const Item& item : items_) {
    const glm::mat4 view_from_model = view * item.object->transform;
    const sl::Bounds box = item.object->mesh.bounds();
    if (box_is_outside(box, view_from_model, lens)) continue;
    const float distance = -(view_from_model * glm::vec4{box.center(), 1}).z;
    placed_.push_back(
        {&item,
         item.blended ? -distance : distance,
         {glm::transpose(glm::mat4x3{view_from_model}), item.object->material.diffuse}});
  }
  if (scene_.shading == sl::Shading::wireframe) {
    std::reverse(placed_.begin(),
                 placed_.end());  // Scanlight shows the first object's lines on top
  } else {
    std::sort(placed_.begin(), placed_.end(), [](const Placed& a, const Placed& b) {
      return std::tie(a.item->blended, a.order) < std::tie(b.item->blended, b.order);
    });
  }
}

void Peer::set_lights(GLuint program, const glm::mat4& view) const {
  set_uniform(program, "ambient", scene_.ambient);
  for (std::size_t i = 0; i < scene_.lights.size(); ++i) {
    const sl::Light& light = scene_.lights[i];
    const glm::vec4 vector = light.type == sl::LightType::directional
                                 ? glm::vec4{-glm::normalize(light.direction), 0}
                                 : glm::vec4{light.position, 1};
    const std::string index = "[" + std::to_string(i) + "]";
    set_uniform(program, "light_vector" + index, light.follows_camera ? vector : view * vector);
    set_uniform(program, "light_color" + index, light.color);
    set_uniform(
        program, "light_fade" + index,
        {light.attenuation.constant, light.attenuation.linear, light.attenuation.quadratic});
  }
}

void Peer::set_material(const Item& item) const {
  const sl::Material& material = item.object->material;
  const auto location = [&](const char* name) { return glGetUniformLocation(item.program, name); };
  glUseProgram(item.program);
  glBindVertexArray(item.mesh.vertex_array);
  if (instanced_) glBindVertexBuffer(instance_binding, instance_buffer_, 0, sizeof(Instance));
  glBindTextureUnit(0, item.diffuse_map);
  glBindTextureUnit(1, item.normal_map);
  set_enabled(GL_CULL_FACE, !material.two_sided);
  set_enabled(GL_BLEND, item.blended);
  glDepthMask(item.blended ? GL_FALSE : GL_TRUE);
  glFrontFace(glm::determinant(glm::mat3{item.object->transform}) < 0 ? GL_CW : GL_CCW);
  glUniform3fv(location("specular"), 1, &material.specular.r);
  glUniform3fv(location("emissive"), 1, &material.emissive.r);
  glUniform1f(location("shininess"), material.shininess);
  glUniform1f(location("opacity"), material.opacity);
  glUniform1f(location("alpha_cutoff"), material.alpha_cutoff);
  glUniform4fv(
      location("uv_transform"), 1,
      glm::value_ptr(glm::vec4{material.uv_transform.scale, material.uv_transform.offset}));
}

void Peer::render(const sl::Camera& camera) {
  const glm::mat4 view = sl::view_from_world(camera);
  const float zoom = 1 / std::tan(glm::radians(camera.fov_degrees) / 2);
  const glm::vec2 lens{zoom * static_cast<float>(size_.y) / static_cast<float>(size_.x), zoom};
  place_items(view, lens);
  for (const GLuint program : programs_) {
    set_uniform(program, "lens", {lens, camera.near_plane});
    set_lights(program, view);
  }
  if (instanced_) {
    instances_.clear();
    for (const Placed& placed : placed_) instances_.push_back(placed.instance);
    glNamedBufferData(instance_buffer_,
                      static_cast<GLsizeiptr>(instances_.size() * sizeof(Instance)),
                      instances_.data(), GL_STREAM_DRAW);
  }

  glDepthMask(GL_TRUE);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  for (auto first = placed_.begin(); first != placed_.end();) {
    const Item& item = *first->item;
    const auto end = std::find_if(first, placed_.end(), [&](const Placed& other) {
      return other.item->mesh.vertex_array != item.mesh.vertex_array ||
             other.item->program != item.program || other.item->diffuse_map != item.diffuse_map;
    });
    set_material(item);
    if (instanced_) {
      glDrawElementsInstancedBaseInstance(
          item.mesh.primitive, item.mesh.index_count, GL_UNSIGNED_INT, nullptr,
          static_cast<GLsizei>(end - first), static_cast<GLuint>(first - placed_.begin()));
    }
    for (; !instanced_ && first != end; ++first) {
      glUniformMatrix3x4fv(item.matrix_uniform, 1, GL_FALSE,
                           glm::value_ptr(first->instance.model_to_view));
      glUniform3fv(item.diffuse_uniform, 1, &first->instance.diffuse.r);
      glDrawElements(item.mesh.primitive, item.mesh.index_count, GL_UNSIGNED_INT, nullptr);
    }
    first = end;
  }
  glFinish();
}

sl::Framebuffer Peer::read_pixels() const {
  sl::Framebuffer frame{size_.x, size_.y};
  glReadPixels(0, 0, size_.x, size_.y, GL_BGRA, GL_UNSIGNED_BYTE, frame.pixels().data());
  return frame;
}

std::string Peer::version() {
  const Context context;
  const auto text = [](GLenum name) {
    return std::string{reinterpret_cast<const char*>(glGetString(name))};
  };
  return text(GL_RENDERER) + ", " + text(GL_VERSION);
}

}  // namespace bench
