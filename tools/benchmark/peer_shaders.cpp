#include "peer_shaders.hpp"

#include <sstream>

#include "frame/maps.hpp"

namespace bench {
namespace {

namespace sl = scanlight;

constexpr const char* lighting_source = R"(
uniform vec3 light_vector[LIGHT_COUNT + 1], light_color[LIGHT_COUNT + 1], light_fade[LIGHT_COUNT + 1];
uniform vec3 ambient, specular, emissive;
uniform float shininess;

void add_light(vec3 n, vec3 v, vec3 l, vec3 color, inout vec3 body, inout vec3 highlight) {
  float n_dot_l = dot(n, l);
  body += color * max(n_dot_l, 0.0);
#if SHINY
  highlight += color * (n_dot_l > 0.0 ? pow(max(dot(n, normalize(l + v)), 0.0), shininess) : 0.0);
#endif
}
#if SHADOWS
uniform sampler2DArrayShadow shadow_map;
uniform mat4 light_from_view;
uniform vec4 scale_and_offset[CASCADES], size_and_reach[CASCADES];
uniform float layer_size;
// A 4x4 filter like Scanlight's, from four of the sampler's own 2x2 comparisons.
float visibility(vec3 p) {
  vec4 place = scale_and_offset[0], limits = size_and_reach[0];
  for (int i = 1; i < CASCADES; ++i) {
    bool beyond = -p.z > size_and_reach[i - 1].z;
    place = beyond ? scale_and_offset[i] : place;
    limits = beyond ? size_and_reach[i] : limits;
  }
  vec3 s = (light_from_view * vec4(p, 1.0)).xyz;
  vec2 t = s.xy * place.x + place.yz - 0.5, f = fract(t), w = 2.0 - f, rest = vec2(limits.w, s.z + place.w);
  vec2 low = (t - f - 0.5 + 1.0 / w) / layer_size, high = (t - f + 1.5 + f / (3.0 - w)) / layer_size;
  float lit = (w.y * (w.x * texture(shadow_map, vec4(low, rest)) + (3.0 - w.x) * texture(shadow_map, vec4(high.x, low.y, rest))) +
          (3.0 - w.y) * (w.x * texture(shadow_map, vec4(low.x, high.y, rest)) + (3.0 - w.x) * texture(shadow_map, vec4(high, rest)))) / 9.0;
  return min(t.x, t.y) < 1.0 || t.x > limits.x || t.y > limits.y ? 1.0 : lit;
}
#endif
#define SHADOWED(i) add_light(n, v, light_vector[i], light_color[i] * visibility(p), body, highlight);
#define DIRECTIONAL(i) add_light(n, v, light_vector[i], light_color[i], body, highlight);
#define POINT(i) add_light(n, v, normalize(light_vector[i] - p), light_color[i], body, highlight);
#define FADING(i) { vec3 l = light_vector[i] - p; float d = length(l); \
  add_light(n, v, l / d, light_color[i] / dot(light_fade[i], vec3(1.0, d, d * d)), body, highlight); }

void light(vec3 p, vec3 n, vec3 kd, out vec3 body, out vec3 highlight) {
  vec3 v = normalize(-p);
  body = ambient;
  highlight = vec3(0.0);
  LIGHTS
  body *= kd;
  highlight *= specular;
}
)";

constexpr const char* varyings_source = R"(
#if PHONG
VARYING vec3 v_position;
VARYING vec3 v_normal;
#elif !WIRE
SHADE VARYING vec3 v_body[SIDES];
#if TEXTURED && SHINY
SHADE VARYING vec3 v_highlight[SIDES];
#endif
#endif
#if (PHONG || WIRE) && COLORS
VARYING vec3 v_kd;
#elif (PHONG || WIRE) && INSTANCED
flat VARYING vec3 v_kd;
#endif
#if TEXTURED
VARYING vec2 v_uv;
#endif
#if NORMAL_MAP
VARYING vec4 v_tangent;
#endif
#if !INSTANCED
uniform vec3 diffuse;
#endif
)";

constexpr const char* vertex_source = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 tangent;
layout(location = 4) in vec4 color;
layout(location = 5) in vec3 face_center;
#if INSTANCED
layout(location = 6) in mat3x4 model_to_view;
layout(location = 9) in vec3 diffuse;
#else
uniform mat3x4 model_to_view;
#endif
uniform mat4 lens;
uniform vec4 uv_transform;
#if JOINTS
layout(location = 10) in vec4 joints;
layout(location = 11) in vec4 weights;
uniform mat4 joint_matrices[JOINTS];
#endif

void main() {
  vec4 posed = vec4(position, 1.0), posed_normal = vec4(normal, 0.0);
#if JOINTS
  mat4 skin = joint_matrices[int(joints.x)] * weights.x + joint_matrices[int(joints.y)] * weights.y;
  if (weights.z > 0.0) skin += joint_matrices[int(joints.z)] * weights.z + joint_matrices[int(joints.w)] * weights.w;
  posed = skin * posed;
  posed_normal.xyz = mat3(cross(skin[1].xyz, skin[2].xyz), cross(skin[2].xyz, skin[0].xyz),
                          cross(skin[0].xyz, skin[1].xyz)) * normal;
#endif
  vec3 p = posed * model_to_view;
  gl_Position = lens * vec4(p, 1.0);
  vec3 n = normalize(posed_normal * model_to_view);
  vec3 kd = COLORS == 1 ? diffuse * color.rgb : diffuse;
#if (PHONG || WIRE) && (COLORS || INSTANCED)
  v_kd = kd;
#endif
#if PHONG
  v_position = p;
  v_normal = n;
#elif !WIRE
  if (FLAT == 1) p = vec4(face_center, 1.0) * model_to_view;
  for (int side = 0; side < SIDES; ++side) {
    vec3 body, highlight;
    light(p, side == 0 ? n : -n, kd, body, highlight);
    v_body[side] = TEXTURED == 1 ? body : min(body + highlight + emissive, 1.0);
#if TEXTURED && SHINY
    v_highlight[side] = highlight;
#endif
  }
#endif
#if TEXTURED
  v_uv = uv * uv_transform.xy + uv_transform.zw;
#endif
#if NORMAL_MAP
  v_tangent = vec4(normalize(vec4(tangent.xyz, 0.0) * model_to_view), tangent.w);
#endif
}
)";

constexpr const char* fragment_source = R"(
uniform sampler2D diffuse_map, normal_map;
uniform float opacity, alpha_cutoff;
out vec4 pixel;
#define ON_SIDE(values) (SIDES == 1 || gl_FrontFacing ? values[0] : values[SIDES - 1])

void main() {
  vec4 texel = vec4(1.0);
#if TEXTURED
  texel = texture(diffuse_map, v_uv);
#endif
#if CUTOUT
  if (texel.a * opacity < alpha_cutoff) discard;
#endif
#if PREMULTIPLIED
  texel.rgb /= max(texel.a, 1e-6);
#endif
  vec3 body, highlight = vec3(0.0);
#if (PHONG || WIRE) && (COLORS || INSTANCED)
  body = v_kd;
#elif PHONG || WIRE
  body = diffuse;
#else
  body = ON_SIDE(v_body);
#if TEXTURED && SHINY
  highlight = ON_SIDE(v_highlight);
#endif
#endif
#if PHONG
  vec3 n = v_normal;
#if NORMAL_MAP
  vec3 tilt = texture(normal_map, v_uv).xyz - 128.0 / 255.0;
  n = v_tangent.xyz * tilt.x + cross(n, v_tangent.xyz) * (v_tangent.w * tilt.y) + n * tilt.z;
#endif
  light(v_position, normalize(SIDES == 1 || gl_FrontFacing ? n : -n), body, body, highlight);
#endif
  if (PHONG == 1 || TEXTURED == 1) body = body * texel.rgb + highlight + emissive;
  pixel = vec4(body, BLEND == 1 ? opacity * texel.a : 1.0);
}
)";

}  // namespace

sl::Reading diffuse_reading(const sl::Material& material) {
  if (!material.diffuse_map) return {};
  // The peer takes an automatic alpha mode for opaque, unless the whole material is see-through.
  sl::AlphaMode mode = material.alpha_mode;
  if (mode == sl::AlphaMode::automatic)
    mode = material.opacity < 1 ? sl::AlphaMode::blend : sl::AlphaMode::opaque;
  return sl::reading_for(material.diffuse_map, sl::Meaning::color_and_alpha, material, mode);
}

ShaderSources make_shaders(const sl::Scene& scene, const sl::Object& object, bool textured,
                           bool vertex_colors, bool instanced, bool depth_only) {
  const sl::Material& material = object.material;
  std::ostringstream header;
  header << "#version 450\n";
  const auto define = [&](const char* name, auto value) {
    header << "#define " << name << ' ' << value << '\n';
  };
  const bool wire = scene.shading == sl::Shading::wireframe || depth_only;
  define("WIRE", wire);
  define("FLAT", scene.shading == sl::Shading::flat);
  define("PHONG", scene.shading == sl::Shading::phong && !wire);
  define("JOINTS", object.joints.size());
  define("SHADOWS", scene.lights[0].casts_shadows);
  define("CASCADES", most_cascades);
  define("PREMULTIPLIED", diffuse_reading(material).meaning == sl::Meaning::color_and_alpha);
  define("SHADE", scene.shading == sl::Shading::flat ? "flat" : "smooth");
  define("SIDES", material.two_sided ? 2 : 1);
  define("SHINY", material.specular != sl::Color{0});
  define("TEXTURED",
         textured && (!wire || (depth_only && material.alpha_mode == sl::AlphaMode::cutout)));
  define("NORMAL_MAP",
         textured && material.normal_map && !wire && scene.shading == sl::Shading::phong);
  define("CUTOUT", material.alpha_mode == sl::AlphaMode::cutout);
  define("BLEND", material.opacity < 1 || material.alpha_mode == sl::AlphaMode::blend);
  define("COLORS", vertex_colors && !wire);
  define("INSTANCED", instanced);
  define("LIGHT_COUNT", scene.lights.size());
  header << "#define LIGHTS";
  for (std::size_t i = 0; i < scene.lights.size(); ++i) {
    const sl::Light& light = scene.lights[i];
    const char* point =
        light.attenuation.linear > 0 || light.attenuation.quadratic > 0 ? " FADING(" : " POINT(";
    const char* directional = light.casts_shadows ? " SHADOWED(" : " DIRECTIONAL(";
    header << (light.type == sl::LightType::directional ? directional : point) << i << ')';
  }
  header << lighting_source;
  return {header.str() + "#define VARYING out\n" + varyings_source + vertex_source,
          header.str() + "#define VARYING in\n" + varyings_source + fragment_source};
}

}  // namespace bench
