#include "peer.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <limits>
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

void set_uniform(GLuint program, const char* name, const glm::mat4& value) {
  glProgramUniformMatrix4fv(program, glGetUniformLocation(program, name), 1, GL_FALSE,
                            glm::value_ptr(value));
}

/// Looks a key up, and makes its value the first time.
template <class Key, class Value, class Make>
Value once(std::map<Key, Value>& known, const Key& key, const Make& make) {
  const auto found = known.find(key);
  return found != known.end() ? found->second : known.emplace(key, make()).first->second;
}

bool box_is_outside(const sl::Bounds& box, const glm::mat4& clip_from_model) {
  unsigned outside_all = 15;
  for (int i = 0; i < 8 && outside_all != 0; ++i) {
    const glm::vec4 p = clip_from_model * glm::vec4{box.corner(i), 1};
    outside_all &=
        (p.x < -p.w ? 1 : 0) | (p.x > p.w ? 2 : 0) | (p.y < -p.w ? 4 : 0) | (p.y > p.w ? 8 : 0);
  }
  return outside_all != 0;
}

}  // namespace

Peer::Peer(const sl::Scene& scene, glm::ivec2 size, bool instanced)
    : scene_{scene}, size_{size}, instanced_{instanced} {
  if (scene.lights[0].casts_shadows) {
    glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &shadow_map_);
    glTextureStorage3D(shadow_map_, 1, GL_DEPTH_COMPONENT32F, scene.lights[0].shadow_map_size,
                       scene.lights[0].shadow_map_size, most_cascades);
    glTextureParameteri(shadow_map_, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(shadow_map_, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTextureParameteri(shadow_map_, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    glCreateFramebuffers(1, &shadow_framebuffer_);
    glPolygonOffset(-3, 0);
  }
  glCreateFramebuffers(1, &framebuffer_);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  attach_target(GL_COLOR_ATTACHMENT0, GL_RGBA8, size);
  if (scene.shading != sl::Shading::wireframe)
    attach_target(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, size);
  glClipControl(GL_UPPER_LEFT,
                GL_ZERO_TO_ONE);  // rows from the top, and depth as near / w, like ours
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_GREATER);
  glClearDepth(0);
  glClearColor(scene.background.r, scene.background.g, scene.background.b, 1);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glCreateBuffers(1, &instance_buffer_);

  std::map<const sl::PreparedMesh*, GpuMesh> meshes;
  std::map<const sl::MipChain*, GLuint> textures{{nullptr, 0}};
  std::map<std::string, GLuint> programs;
  for (const sl::Object& object : scene_.objects) {
    if (object.mesh.triangle_count() == 0) continue;
    const sl::Material& material = object.material;
    const GpuMesh mesh = once(meshes, object.mesh.prepared(),
                              [&] { return upload_mesh(object.mesh, scene.shading, instanced); });
    const auto program_for = [&](bool depth_only) {
      const ShaderSources sources =
          make_shaders(scene, object, mesh.has_uvs && material.diffuse_map, mesh.has_colors,
                       instanced, depth_only);
      return once(programs, sources.vertex,
                  [&] { return programs_.emplace_back(link_program(sources)); });
    };
    const auto name_of = [&](const sl::Texture& texture, const sl::Reading& reading) {
      const sl::MipChain* chain = texture ? &texture.prepared()->read_as(reading) : nullptr;
      return once(textures, chain, [&] { return upload_texture(*chain, texture.sampler()); });
    };
    sl::Object in_place = object;
    in_place.transform = glm::mat4{1};
    items_.push_back({&object,
                      mesh,
                      {program_for(false), program_for(shadow_map_ != 0)},
                      name_of(material.diffuse_map, diffuse_reading(material)),
                      name_of(material.normal_map, {.mipmaps = true}),
                      material.opacity < 1 || material.alpha_mode == sl::AlphaMode::blend,
                      sl::bounds_of({&in_place, 1})});
  }
}

void Peer::place_items(const glm::mat4& view, const glm::mat4& lens) {
  placed_.clear();
  for (const Item& item : items_) {
    const glm::mat4 view_from_model = view * item.object->transform;
    if (box_is_outside(item.box, lens * view_from_model)) continue;
    const float distance = -(view_from_model * glm::vec4{item.box.center(), 1}).z;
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

void Peer::set_material(const Item& item, GLuint program) const {
  const sl::Material& material = item.object->material;
  const auto location = [&](const char* name) { return glGetUniformLocation(program, name); };
  glUseProgram(program);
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

void Peer::draw_pass(const glm::mat4& view, const glm::mat4& lens, bool depth_only) {
  place_items(view, lens);
  for (const GLuint program : programs_) {
    set_uniform(program, "lens", lens);
    set_lights(program, view);
  }
  if (instanced_) {
    instances_.clear();
    for (const Placed& placed : placed_) instances_.push_back(placed.instance);
    glNamedBufferData(instance_buffer_,
                      static_cast<GLsizeiptr>(instances_.size() * sizeof(Instance)),
                      instances_.data(), GL_STREAM_DRAW);
  }

  set_enabled(GL_POLYGON_OFFSET_FILL, depth_only);
  glDepthMask(GL_TRUE);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  for (auto first = placed_.begin(); first != placed_.end();) {
    const Item& item = *first->item;
    const auto end = std::find_if(first, placed_.end(), [&](const Placed& other) {
      return other.item->mesh.vertex_array != item.mesh.vertex_array ||
             other.item->programs != item.programs || other.item->diffuse_map != item.diffuse_map;
    });
    const GLuint program = item.programs[depth_only ? 1 : 0];
    set_material(item, program);
    if (depth_only) glDisable(GL_CULL_FACE);
    if (instanced_) {
      glDrawElementsInstancedBaseInstance(
          item.mesh.primitive, item.mesh.index_count, GL_UNSIGNED_INT, nullptr,
          static_cast<GLsizei>(end - first), static_cast<GLuint>(first - placed_.begin()));
    }
    const GLint matrix = glGetUniformLocation(program, "model_to_view"),
                diffuse = glGetUniformLocation(program, "diffuse");
    const GLint joint_matrices = glGetUniformLocation(program, "joint_matrices");
    for (; !instanced_ && first != end; ++first) {
      const std::vector<glm::mat4>& joints = first->item->object->joints;
      if (!joints.empty())
        glUniformMatrix4fv(joint_matrices, static_cast<GLsizei>(joints.size()), GL_FALSE,
                           glm::value_ptr(joints[0]));
      glUniformMatrix3x4fv(matrix, 1, GL_FALSE, glm::value_ptr(first->instance.model_to_view));
      glUniform3fv(diffuse, 1, &first->instance.diffuse.r);
      glDrawElements(item.mesh.primitive, item.mesh.index_count, GL_UNSIGNED_INT, nullptr);
    }
    first = end;
  }
}

/// For a directional first light, with the same cascades as Scanlight's.
void Peer::draw_shadow_maps(const sl::Camera& camera) {
  scene_.camera = camera;
  const auto layer_size = static_cast<float>(scene_.lights[0].shadow_map_size);
  const std::vector<sl::ShadowCamera> cascades = sl::shadow_cameras(
      scene_, scene_.lights[0], static_cast<float>(size_.x) / static_cast<float>(size_.y));
  if (cascades.empty() || cascades.size() > most_cascades)
    throw sl::Error{"the peer can't draw " + std::to_string(cascades.size()) + " shadow maps"};
  const float depth_range = 4 * glm::length(scene_.bounds().half_size());
  glBindTextureUnit(2, 0);
  glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer_);
  glEnable(GL_SCISSOR_TEST);

  // The cascades differ only by a scale and an offset from the first one's space.
  std::array<glm::vec4, most_cascades> scale_and_offset{}, size_and_reach{};
  size_and_reach.fill(
      glm::vec4{std::numeric_limits<float>::max()});  // those unused are never reached
  for (std::size_t i = 0; i < cascades.size(); ++i) {
    const sl::ShadowCamera& cascade = cascades[i];
    const auto texel = static_cast<float>(cascade.texel_width);
    const glm::vec2 half = glm::vec2{cascade.size} * texel / 2.0f;
    glNamedFramebufferTextureLayer(shadow_framebuffer_, GL_DEPTH_ATTACHMENT, shadow_map_, 0,
                                   static_cast<GLint>(i));
    glViewport(0, 0, cascade.size.x, cascade.size.y);
    glScissor(0, 0, cascade.size.x, cascade.size.y);
    draw_pass(cascade.light_from_world,
              glm::orthoRH_ZO(-half.x, half.x, -half.y, half.y, depth_range, -depth_range), true);

    const glm::vec3 shift{cascade.light_from_world[3] - cascades[0].light_from_world[3]};
    scale_and_offset[i] = {1 / texel, (half.x + shift.x) / texel, (half.y - shift.y) / texel,
                           0.5f + (shift.z + texel) / (2 * depth_range)};
    size_and_reach[i] = {glm::vec2{cascade.size} - 2.0f, cascade.reach, i};
  }
  glDisable(GL_SCISSOR_TEST);

  const glm::mat4 light_from_view =
      cascades[0].light_from_world * glm::inverse(sl::view_from_world(camera));
  for (const GLuint program : programs_) {
    const auto location = [&](const char* name) { return glGetUniformLocation(program, name); };
    set_uniform(program, "light_from_view",
                sl::placed({0, 0, 0}, {1, -1, 0.5f / depth_range}) * light_from_view);
    glProgramUniform4fv(program, location("scale_and_offset"), most_cascades,
                        &scale_and_offset[0].x);
    glProgramUniform4fv(program, location("size_and_reach"), most_cascades, &size_and_reach[0].x);
    glProgramUniform1f(program, location("layer_size"), layer_size);
  }
  glBindTextureUnit(2, shadow_map_);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
}

void Peer::render(const sl::Camera& camera) {
  if (shadow_map_ != 0) draw_shadow_maps(camera);
  const float zoom = 1 / std::tan(glm::radians(camera.fov_degrees) / 2);
  const glm::mat4 lens{{zoom * static_cast<float>(size_.y) / static_cast<float>(size_.x), 0, 0, 0},
                       {0, zoom, 0, 0},
                       {0, 0, 0, -1},
                       {0, 0, camera.near_plane, 0}};
  glViewport(0, 0, size_.x, size_.y);
  draw_pass(sl::view_from_world(camera), lens, false);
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
